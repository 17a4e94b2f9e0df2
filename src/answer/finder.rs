//! Looks through a text for everything that tries to be a plan.

use std::ops::Range;

use super::choice::{self, Candidate, Form};
use super::doubt::{Doubt, Placed};
use super::item::{Item, Layout};
use super::lexicon::Lexicon;
use super::limits::{LONGEST_LINE, MAX_ITEMS, MOST_STEPS};
use super::lines::{self, Line, Marker};
use super::outline::{self, Block};
use super::proposal::{Proposal, Reading};
use super::steps;
use super::tokens::named_in;
use super::{aligned, lists, notation, positions, prose, table};

/// How deep a plan may lie in lists of other things.
const MOST_NESTING: usize = 2;

struct Search<'a> {
    lexicon: &'a Lexicon<'a>,
    lines: &'a [Line<'a>],
    found: Vec<Candidate>,
    /// Whether any was found in a numbered list, bullets or a table.
    has_listed: bool,
}

/// The latest numbered list.
struct Draft {
    block: Block,
    /// How often its ending has been replaced.
    revisions: usize,
}

/// The plan that stands at the end of the text, or the doubt about it.
pub fn last_plan(lexicon: &Lexicon, text: &str) -> Result<Option<Candidate>, Placed> {
    let lines = lines::lines(text, MAX_ITEMS + 1);
    if lines.len() > MAX_ITEMS {
        return Err(Doubt::TooLong.at(0));
    }
    let found = lists::candidates(lexicon, text)?;
    let mut search = Search { lexicon, lines: &lines, has_listed: !found.is_empty(), found };
    search.everywhere();
    let (has_listed, plan) = (search.has_listed, choice::last_plan(text, search.found, lexicon.sole_rower));
    if has_listed {
        return Ok(plan);
    }
    let is_read = plan.as_ref().is_some_and(|plan| plan.reading.is_ok());
    let plan = if is_read { plan } else { prose::read(lexicon, text).or(plan) };
    Ok(plan.map(|plan| match stray_crossing(lexicon, &lines, &plan) {
        Some(at) => Candidate { reading: Err(Doubt::Incomplete.at(at)), ..plan },
        None => plan,
    }))
}

/// Steps without numbers do not show where they begin and end. This is the offset of a line next to them that may
/// be one more, which a blank line or an odd word has cut off.
fn stray_crossing(lexicon: &Lexicon, lines: &[Line], plan: &Candidate) -> Option<usize> {
    let largest_crew = plan.reading.as_ref().ok()?.iter().flatten().map(Proposal::size).max()?;
    let may_cross = |line: &&Line| {
        if line.text.len() > LONGEST_LINE {
            return false;
        }
        if opens_or_closes_with_a_crew(lexicon, line.text) {
            return true;
        }
        // A line that leads up to the plan, or lists everybody, is no crossing.
        if line.text.trim_end_matches('*').ends_with(':')
            || named_in(lexicon, line.text).len() > largest_crew.max(2)
        {
            return false;
        }
        let is_told = read_alone(lexicon, line).is_some_and(|reading| reading.is_ok());
        is_told || notation::is_garbled(lexicon, line.text)
    };
    let before = lines.iter().rfind(|line| line.end <= plan.range.start);
    let after = lines.iter().find(|line| line.at >= plan.range.end);
    before.into_iter().chain(after).find(may_cross).map(|line| line.at)
}

/// Whether a crew stands on one side of a quote that the line leaves open, as in `plan = "Ann, Bob`.
fn opens_or_closes_with_a_crew(lexicon: &Lexicon, line: &str) -> bool {
    let is_crew = |part: &str| notation::read(lexicon, part).is_some_and(|noted| !noted.crew.is_empty());
    let parts: Vec<&str> = line.split('"').collect();
    parts.len().is_multiple_of(2) && (is_crew(parts[0]) || is_crew(parts[parts.len() - 1]))
}

/// A line as if it were the only step of a list.
fn read_alone(lexicon: &Lexicon, line: &Line) -> Option<Reading> {
    Some(steps::read(lexicon, &[Item { at: line.at, lines: vec![line.text] }], Layout::Listed)?.reading)
}

impl Search<'_> {
    fn push(&mut self, lines: Range<usize>, reading: Reading) {
        let range = self.lines[lines.start].at..self.lines[lines.end - 1].end;
        self.found.push(Candidate { range, form: Form::Steps, reading });
    }

    fn push_table(&mut self, lines: Range<usize>, reading: Reading) {
        let doubt = self.sequel(lines.end).map(|at| Doubt::Incomplete.at(at));
        self.push(lines, doubt.map_or(reading, Err));
        self.has_listed = true;
    }

    /// A table with no bars would fall apart into several blocks, so those are looked for first.
    fn everywhere(&mut self) {
        let (mut read_to, mut first) = (0, 0);
        while first < self.lines.len() {
            let rows = aligned::rows(&self.lines[first..]);
            let end = first + rows.as_ref().map_or(1, Vec::len);
            if let Some(reading @ Ok(_)) = rows.and_then(|rows| table::read(self.lexicon, &rows)) {
                self.among(read_to..first, 0);
                choice::forget_oldest(&mut self.found);
                self.push_table(first..end, reading);
                read_to = end;
            }
            first = end;
        }
        self.among(read_to..self.lines.len(), 0);
    }

    /// A block as it is, or joined to the start of the list whose ending it replaces.
    fn with_its_start(&mut self, block: Block, draft: &mut Option<Draft>) -> Block {
        /// Each new ending has the whole list read again.
        const MOST_REVISIONS: usize = 5;
        /// Further apart than this, two lists are not of one plan.
        const MOST_LINES: usize = 500;
        if !matches!(self.lines[block.lines().start].marker, Marker::Number(_) | Marker::Labelled(_)) {
            return block;
        }
        let near = draft.take().filter(|draft| {
            draft.revisions < MOST_REVISIONS && block.lines().end - draft.block.lines().start <= MOST_LINES
        });
        let whole = near.and_then(|draft| {
            Some(Draft {
                block: block.as_new_ending_of(&draft.block, self.lines)?,
                revisions: draft.revisions + 1,
            })
        });
        if let Some(whole) = &whole {
            let start = self.lines[whole.block.lines().start].at;
            self.found.retain(|found| found.form != Form::Steps || found.range.start < start);
        }
        draft.insert(whole.unwrap_or(Draft { block, revisions: 0 })).block.clone()
    }

    /// Reads each block in a range of lines. `depth` counts the lists that the range lies in.
    fn among(&mut self, range: Range<usize>, depth: usize) {
        let mut draft = None;
        for block in self.lexicon.while_in_time(outline::blocks(self.lines, range)) {
            let block = if depth == 0 { self.with_its_start(block, &mut draft) } else { block };
            if depth == 0 {
                choice::forget_oldest(&mut self.found);
            }
            if block.lines().len() > MOST_STEPS {
                self.push(block.lines(), Err(Doubt::TooLong.at(self.lines[block.lines().start].at)));
                continue;
            }
            let (lines, items) = (block.lines(), block.items(self.lines));
            if self.read_tables(lines.clone()) || self.read_positions(&block, &items) {
                continue;
            }
            let is_one_line = items.len() == 1 && self.lines.len() > 1;
            let told = (!is_one_line).then(|| steps::read(self.lexicon, &items, block.layout)).flatten();
            let lines = told.as_ref().map_or(lines, |told| {
                block.items[told.items.start].start..block.items[told.items.end - 1].end
            });
            let reading = told.map(|told| told.reading);
            let found_before = self.found.len();
            if depth < MOST_NESTING && !matches!(reading, Some(Ok(_))) {
                let bodies = block.items.iter().filter(|item| item.len() > 3);
                bodies.for_each(|item| self.among(item.start + 1..item.end, depth + 1));
            }
            // Plans within the steps of a doubtful plan are only its parts, unless it has nothing but such plans.
            let is_outline = reading
                .as_ref()
                .is_none_or(|reading| reading.as_ref().is_err_and(|placed| placed.doubt == Doubt::Several));
            if is_outline && self.found.len() > found_before {
                continue;
            }
            self.found.truncate(found_before);
            if let Some(reading) = reading {
                let doubt = self.doubt_about_ends(&block).map(|at| Doubt::Incomplete.at(at));
                self.has_listed |= block.layout == Layout::Listed;
                self.push(lines, doubt.map_or(reading, Err));
            }
        }
    }

    /// Where the plan seems to begin before the block, or to go on after it.
    fn doubt_about_ends(&self, block: &Block) -> Option<usize> {
        let lines = block.lines();
        block.is_fragment.then_some(self.lines[lines.start].at).or_else(|| self.sequel(lines.end))
    }

    /// The offset of the line with this index, if it tells of one more crossing: "Finally, take the goat across."
    fn sequel(&self, index: usize) -> Option<usize> {
        const SEQUELS: [&str; 6] = ["finally", "then", "next", "lastly", "and then", "after that"];
        let goes_on = |next: &&Line| {
            let start = next.text.trim_start_matches('*').get(..10).unwrap_or_default().to_lowercase();
            (SEQUELS.iter().any(|word| start.starts_with(word)) || next.marker == Marker::Next)
                && read_alone(self.lexicon, next).is_some()
        };
        self.lines.get(index).filter(goes_on).map(|next| next.at)
    }

    fn read_tables(&mut self, lines: Range<usize>) -> bool {
        let (mut first, mut has_table) = (lines.start, false);
        while first < lines.end {
            let table = table::rows_with_bars(&self.lines[first..lines.end]);
            // The divider is a line, but no row.
            let rows = first..first + table.as_ref().map_or(1, |rows| rows.len() + 1);
            if let Some(reading) = table.and_then(|rows| table::read(self.lexicon, &rows)) {
                self.push_table(rows.clone(), reading);
                has_table = true;
            }
            first = rows.end;
        }
        has_table
    }

    /// Rows of positions, with nothing between them.
    fn read_positions(&mut self, block: &Block, items: &[Item]) -> bool {
        let row = |item: &Item| positions::row(self.lexicon, item.lines.first()?, item.at);
        let rows: Vec<_> = items.iter().map(row).collect();
        let (first, last) = (rows.iter().position(Option::is_some), rows.iter().rposition(Option::is_some));
        let Some((first, last)) = first.zip(last).filter(|(first, last)| first < last) else { return false };
        let Some(rows) = rows.into_iter().take(last + 1).skip(first).collect::<Option<Vec<_>>>() else {
            return false;
        };
        self.has_listed = true;
        self.push(block.items[first].start..block.items[last].end, positions::plan(self.lexicon, &rows));
        true
    }
}
