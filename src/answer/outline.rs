//! Finds the lists in a text by its layout: numbered steps, bullets, and paragraphs of plain lines.
//!
//! A step takes in the lines under it. In
//!
//! ```text
//! **Step 1:** Ann and Bob cross
//! - Time: 3
//!
//! **Step 2:** Ann returns
//!
//! That makes 4.
//! ```
//!
//! there are two steps, the first of two lines, and the last line belongs to neither.

use std::ops::Range;

use super::cues::{self, Cue};
use super::item::{Item, Layout};
use super::lines::{Line, Marker};

/// Lines that belong together, as indices.
#[derive(Clone, Debug)]
pub struct Block {
    pub items: Vec<Range<usize>>,
    pub layout: Layout,
    /// Whether its numbers start after 1.
    pub is_fragment: bool,
}

/// How a line stands to a list whose first and latest items are given.
enum Relation {
    NextItem,
    /// It ends the list, by starting another at the same level.
    Rival,
    Other,
}

fn relation(first: &Line, number: u32, line: &Line) -> Relation {
    let by_number = |next: u32, is_all_ones: bool| {
        if Some(next) == number.checked_add(1) || is_all_ones { Relation::NextItem } else { Relation::Rival }
    };
    // Numbers that are set flush right differ by a column, and a list within a step is set further in or in plain type.
    let is_level = line.indent <= first.indent + 1 && (line.is_heading || !first.is_heading);
    match (first.marker, line.marker) {
        (Marker::Number(_), Marker::Number(next))
            if is_level || (line.indent <= first.indent + 1 && next.checked_sub(1) == Some(number)) =>
        {
            by_number(next, next == 1 && number == 1 && !line.follows_gap)
        }
        (Marker::Labelled(_), Marker::Labelled(next)) => by_number(next, false),
        (Marker::Labelled(_), Marker::Next) => Relation::NextItem,
        _ => Relation::Other,
    }
}

/// The numbered list that starts at this line.
fn numbered(lines: &[Line], range: Range<usize>, mut number: u32) -> Vec<Range<usize>> {
    /// More lines than this between two steps, and they are not of one list.
    const MOST_LINES: usize = 40;
    let (first, mut starts) = (&lines[range.start], vec![range.start]);
    let mut end = range.end;
    for (index, line) in lines[..range.end].iter().enumerate().skip(range.start + 1) {
        let starts_phase = line.marker == Marker::Number(1)
            && first.marker == line.marker
            && lines[index - 1].continues_plan();
        match if starts_phase { Relation::NextItem } else { relation(first, number, line) } {
            Relation::NextItem => {
                starts.push(index);
                number = if let Marker::Number(own) | Marker::Labelled(own) = line.marker {
                    own
                } else {
                    number.saturating_add(1)
                };
            }
            Relation::Other if index - starts[starts.len() - 1] < MOST_LINES => {}
            Relation::Rival | Relation::Other => {
                end = index;
                break;
            }
        }
    }
    let mut items: Vec<Range<usize>> = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
    // The last step may have as many plain lines under it as the one before has.
    let is_plain = |line: &Line| line.marker == Marker::None && line.indent <= first.indent + 1;
    let mut plain_lines =
        items.last().map_or(0, |item| lines[item.clone()].iter().filter(|line| is_plain(line)).count());
    let last = starts[starts.len() - 1];
    let is_title_only = !lines[last].text.contains(char::is_alphanumeric);
    let mut goes_on = |index: usize| {
        let line = &lines[index];
        let is_new_section = line.is_heading && line.follows_gap;
        let is_its_own =
            !is_plain(line) || (is_title_only && index == last + 1) || (plain_lines > 0 && !is_new_section);
        plain_lines = plain_lines.saturating_sub(usize::from(is_plain(line)));
        is_its_own
    };
    items.push(last..(last + 1..end).find(|&index| !goes_on(index)).unwrap_or(end));
    items
}

fn bulleted(lines: &[Line], range: Range<usize>) -> Vec<Range<usize>> {
    let (indent, mut items) = (lines[range.start].indent, Vec::<Range<usize>>::new());
    for index in range {
        match (&lines[index], items.last_mut()) {
            (line, _) if line.marker == Marker::Bullet && line.indent == indent => {
                items.push(index..index + 1)
            }
            (line, Some(item)) if line.indent > indent || line.continues_plan() => item.end = index + 1,
            _ => break,
        }
    }
    items
}

fn paragraph(lines: &[Line], range: Range<usize>) -> Vec<Range<usize>> {
    let goes_on = |&index: &usize| {
        matches!(lines[index].marker, Marker::None | Marker::Next) && !lines[index].follows_gap
    };
    [range.start]
        .into_iter()
        .chain((range.start + 1..range.end).take_while(goes_on))
        .map(|index| index..index + 1)
        .collect()
}

/// The blocks that a range of lines falls into.
pub fn blocks<'a>(lines: &'a [Line], mut range: Range<usize>) -> impl Iterator<Item = Block> + 'a {
    std::iter::from_fn(move || {
        let marker = lines[range.clone()].first()?.marker;
        let (items, layout) = match marker {
            Marker::Number(number) | Marker::Labelled(number) => {
                (numbered(lines, range.clone(), number), Layout::Listed)
            }
            Marker::Bullet => (bulleted(lines, range.clone()), Layout::Listed),
            Marker::Next | Marker::None => (paragraph(lines, range.clone()), Layout::Running),
        };
        range.start = items[items.len() - 1].end;
        Some(Block {
            items,
            layout,
            is_fragment: matches!(marker, Marker::Number(2..) | Marker::Labelled(2..)),
        })
    })
}

impl Block {
    /// The whole plan, where this block is the new ending of an earlier list: "Wait, let me redo step 6. 6. … 7. …".
    /// An ending that stops before the old one may change only those steps, and is left as a fragment.
    pub fn as_new_ending_of(&self, earlier: &Self, lines: &[Line]) -> Option<Self> {
        let start = self.items[0].start;
        let kept = earlier.items.iter().position(|item| lines[item.start].marker == lines[start].marker)?;
        let between = &lines[earlier.items[kept].start..start];
        let says = |cue| between.iter().any(|line| cues::has(line.text, cue));
        let is_ending = self.is_fragment
            && !earlier.is_fragment
            && kept + self.items.len() >= earlier.items.len()
            && says(Cue::Withdrawal)
            && says(Cue::SecondThought)
            && !says(Cue::Alternative);
        is_ending.then(|| Self { items: [&earlier.items[..kept], &self.items].concat(), ..*earlier })
    }

    pub fn lines(&self) -> Range<usize> {
        self.items[0].start..self.items[self.items.len() - 1].end
    }

    pub fn items<'a>(&self, lines: &[Line<'a>]) -> Vec<Item<'a>> {
        let item = |range: &Range<usize>| Item {
            at: lines[range.start].at,
            lines: lines[range.clone()]
                .iter()
                .filter(|line| {
                    line.has_words() && !(self.layout == Layout::Listed && line.sums_up_what_follows())
                })
                .map(|line| line.text)
                .collect(),
        };
        self.items.iter().map(item).collect()
    }
}
