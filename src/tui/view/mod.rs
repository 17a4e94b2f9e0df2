//! Drawing that knows nothing of the workbench's state.
//!
//! Everything is drawn on a `canvas`, which clips, lets no control character through, and notes what can be clicked.
//! Colours are named by their meaning in `theme`. A `scene` says what there is to see of a puzzle at one instant, and
//! `river` paints it; `chart` draws a state graph and `board` a SABR board.
//!
//! ```text
//! let inside = padded(canvas.frame(area, "Cast", (Tone::Faint, "4 entities")));
//! canvas.lines(inside, &paragraph(Tone::Plain, "Farmer, Wolf, Goat, Cabbage", inside.width));
//! ```

pub mod area;
pub mod board;
pub mod canvas;
pub mod chart;
pub mod input;
pub mod list;
pub mod pieces;
pub mod river;
pub mod scene;
pub mod syntax;
pub mod text;
pub mod theme;
