//! Drawing that knows nothing of the workbench's state: a safe canvas, colours, and the pictures.

pub mod area;
pub mod board;
pub mod canvas;
pub mod chart;
pub mod list;
pub mod pieces;
pub mod river;
pub mod text;
pub mod theme;
