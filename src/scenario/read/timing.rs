//! Where a crossing's time comes from, and the unit in which all times are counted.

use super::cast::Entry;
use super::fields::{Field, Fields};
use super::limits::counted;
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
        reader: &mut Reader,
        crossing: &Fields<'a>,
        entries: &[Entry],
        routes: &[WrittenRoute],
        limits: Vec<Decimal>,
    ) -> Self {
        let source = source(reader, crossing, entries, routes);
        let mut times: Vec<(Decimal, Span)> =
            routes.iter().filter_map(|route| Some((route.time?, route.span))).collect();
        for (kind, entry) in reader.names.kinds.iter().zip(entries) {
            let span = entry.fields.get(Key::Time).map(Field::span).unwrap_or_default();
            times.extend(kind.time.written().iter().flatten().map(|&time| (time, span)));
        }
        let mut unit = Unit::default();
        match &source {
            Source::Untimed | Source::Slowest => {}
            Source::Table { lines, .. } => times.extend(lines.iter().map(|line| (line.time, line.span))),
            Source::Formula { lowered, .. } => {
                unit = lowered.unit;
                times.push((unit.amount(lowered.range.most.max(-lowered.range.least)), lowered.span));
            }
        }
        let unit = unit.max(Unit::common(times.iter().map(|(time, _)| *time).chain(limits)));
        // Room for a plan of 64 crossings for each entity.
        let repeats = 64 * entity_count(reader.names.kinds).max(1);
        let longest = times
            .into_iter()
            .map(|(time, span)| counted(reader, unit, time, repeats, span))
            .max()
            .unwrap_or(0);
        let clock = Self { unit, source };
        // A crossing takes the time of its crew, and that of its route.
        let parts = if routes.iter().any(|route| route.time.is_some()) { 2 } else { 1 };
        let range = Interval { least: 0, most: parts * i128::from(longest) };
        reader.readings.durations = clock.is_timed().then_some(Durations { unit, range });
        clock
    }

    pub fn is_timed(&self) -> bool {
        !matches!(self.source, Source::Untimed)
    }

    pub fn timing(&self, reader: &mut Reader) -> Timing {
        match &self.source {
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
                Timing::Table {
                    lines,
                    rule: reader.add_rule(field.name.into(), field.key_span, RuleKind::Duration),
                    otherwise: None,
                }
            }
            Source::Formula { field, lowered } => {
                let factor = lowered.unit.ratio_to(self.unit);
                if i64::try_from(lowered.range.least * i128::from(factor)).is_err() {
                    reader.diagnostics.push(overflow(lowered.span));
                }
                let rule = reader.add_rule(field.name.into(), field.key_span, RuleKind::Duration);
                Timing::Formula { expr: lowered.expr.clone().times(factor), rule, otherwise: None }
            }
        }
    }
}

fn source<'a>(
    reader: &mut Reader,
    crossing: &Fields<'a>,
    entries: &[Entry],
    routes: &[WrittenRoute],
) -> Source<'a> {
    let table = crossing
        .get(Key::CrossingDurationsOfConfigurations)
        .filter(|table| table.items(table.name).len() > 0);
    if let Some(field) = crossing.get(Key::Duration) {
        if table.is_some() {
            crossing.exclusive([Key::Duration, Key::CrossingDurationsOfConfigurations], reader.diagnostics);
        }
        // After an error the puzzle still counts as timed, so that no further errors follow from it.
        let Some((formula, lowered)) = reader.expression(field, Setting::Duration) else {
            return Source::Slowest;
        };
        reader.statements.duration = Some(formula);
        return Source::Formula { field, lowered };
    }
    if let Some(field) = table {
        let lines = field.items("a line of durations").filter_map(|item| reader.diagnostics.keep(line(item)));
        return Source::Table { field, lines: lines.collect() };
    }
    let has_times = entries.iter().any(|entry| entry.fields.get(Key::Time).is_some())
        || routes.iter().any(|route| route.time.is_some());
    if has_times { Source::Slowest } else { Source::Untimed }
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
