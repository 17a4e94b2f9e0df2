//! Where a crossing's time comes from, and the unit in which all times are counted.

use super::fields::Field;
use super::places::WrittenRoute;
use super::reader::Reader;
use crate::base::decimal::{Decimal, Unit};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::game::{DurationLine, Interval, Scope, Timing};
use crate::scenario::RuleKind;
use crate::scenario::keys::Key;
use crate::scenario::kind::entity_count;
use crate::scenario::lower::{Durations, Expr, Lowered, Setting};
use crate::scenario::scanner::{Parsed, Scanner, overflow};
use crate::scenario::statements::{TimedCrews, Topic};

pub struct Clock<'a> {
    pub unit: Unit,
    source: Source<'a>,
}

enum Source<'a> {
    Untimed,
    Slowest,
    Table { field: Field<'a>, lines: Vec<Line<'a>> },
    Formula { field: Field<'a>, lowered: Lowered },
}

/// A line of the table, with its patterns still unread.
struct Line<'a> {
    time: Decimal,
    span: Span,
    patterns: Scanner<'a>,
}

impl<'a> Clock<'a> {
    /// Settles the unit, so that other expressions can read `duration`.
    pub fn read(
        reader: &mut Reader<'a>,
        routes: &[WrittenRoute],
        limits: impl Iterator<Item = Decimal>,
    ) -> Self {
        let mut times: Vec<_> = routes.iter().filter_map(|route| Some((route.time?, route.span))).collect();
        // A crossing takes the time of its crew, and that of its route.
        let parts = if times.is_empty() { 1 } else { 2 };
        let has_times = !times.is_empty() || reader.names.kinds.iter().any(|kind| kind.time.is_given());
        let source = stated(reader).unwrap_or(if has_times { Source::Slowest } else { Source::Untimed });
        times.extend(reader.amounts(Key::Time));
        let mut unit = Unit::default();
        match &source {
            Source::Untimed | Source::Slowest => {}
            Source::Table { lines, .. } => times.extend(lines.iter().map(|line| (line.time, line.span))),
            Source::Formula { lowered, .. } => {
                unit = lowered.unit;
                times.push((unit.amount(lowered.range.most.max(-lowered.range.least)), lowered.formula.span));
            }
        }
        let unit = unit.max(Unit::common(times.iter().map(|(time, _)| *time).chain(limits)));
        // Room for a plan of 64 crossings for each entity.
        let repeats = 64 * entity_count(reader.names.kinds).max(1);
        let longest = times.into_iter().map(|(time, span)| reader.counted(unit, time, repeats, span)).max();
        let (clock, range) =
            (Self { unit, source }, Interval { least: 0, most: parts * i128::from(longest.unwrap_or(0)) });
        reader.readings.durations =
            (!matches!(clock.source, Source::Untimed)).then_some(Durations { unit, range });
        clock
    }

    pub fn timing(self, reader: &mut Reader) -> Timing {
        match self.source {
            Source::Untimed => Timing::Untimed,
            Source::Slowest => Timing::Slowest,
            Source::Table { field, lines } => {
                let line = |line: &Line| {
                    let patterns = reader.patterns(line.patterns.clone(), Scope::RAFT);
                    let span = patterns.last().map_or(line.span, |last| line.span.to(last.span));
                    reader.note_topic(span, Topic::TimedCrews(reader.statements.duration_table.len()));
                    let shapes = patterns.iter().map(|pattern| pattern.shape.clone()).collect();
                    reader.statements.duration_table.push(TimedCrews { time: line.time, shapes });
                    let matches = Expr::Or(patterns.into_iter().map(|pattern| pattern.matches).collect());
                    DurationLine { time: self.unit.count(line.time).unwrap_or(0) as u64, matches }
                };
                let lines = lines.iter().map(line).collect();
                let rule = reader.add_rule(field.name.into(), field.key_span, RuleKind::Duration);
                Timing::Table { lines, rule, otherwise: None }
            }
            Source::Formula { field, lowered } => {
                let factor = lowered.unit.ratio_to(self.unit);
                if i64::try_from(lowered.range.least * i128::from(factor)).is_err() {
                    reader.diagnostics.push(overflow(lowered.formula.span));
                }
                let rule = reader.add_rule(field.name.into(), field.key_span, RuleKind::Duration);
                Timing::Formula { expr: lowered.expr.times(factor), rule, otherwise: None }
            }
        }
    }
}

/// The formula or the table, if there is one.
fn stated<'a>(reader: &mut Reader<'a>) -> Option<Source<'a>> {
    let crossing = &reader.sections.crossing;
    let table =
        crossing.get(Key::CrossingDurationsOfConfigurations).filter(|table| !table.node.items().is_empty());
    let Some(field) = crossing.get(Key::Duration) else {
        let lines = table?.items("a line of durations").filter_map(|item| item.parse(line));
        return Some(Source::Table { field: table?, lines: lines.collect() });
    };
    if table.is_some() {
        crossing.exclusive(Key::Duration, Key::CrossingDurationsOfConfigurations);
    }
    let lowered = reader.expression(field, Setting::Duration, None);
    reader.statements.duration = lowered.as_ref().map(|lowered| lowered.formula.clone());
    // After an error the puzzle still counts as timed, so that no further errors follow from it.
    Some(lowered.map_or(Source::Slowest, |lowered| Source::Formula { field, lowered }))
}

fn line(item: Field<'_>) -> Parsed<Line<'_>> {
    let help = |error: Diagnostic| error.or_help("a line looks like \"8 : 3 ...\"");
    let mut scanner = Scanner::new(item.text()?);
    let mark = scanner.mark();
    let time = scanner.decimal()?.ok_or_else(|| help(scanner.expected("a time")))?;
    let span = scanner.span_from(mark);
    scanner.expect(":").map_err(help)?;
    if scanner.peek().is_none() {
        return Err(help(scanner.expected("a pattern")));
    }
    Ok(Line { time, span, patterns: scanner })
}
