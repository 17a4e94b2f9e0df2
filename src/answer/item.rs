//! One step of a text, as the readers of layouts hand it on.

/// The lines of one step, and where in the text it starts.
#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub at: usize,
    pub lines: Vec<&'a str>,
}

/// How far the layout of a text vouches for its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each has a number, a bullet or a row, so none can go missing unnoticed.
    Listed,
    /// Lines or sentences, among which others may stand. Their headings must alternate.
    Running,
}
