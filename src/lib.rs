mod decimal;
mod diagnostic;
mod encoding;
mod puzzle;
mod scenario;
mod search;
mod solver;
mod words;
