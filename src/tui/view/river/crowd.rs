//! Fits figures into a patch: by name while there is room, then counted by kind, then as icons.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use unicode_segmentation::UnicodeSegmentation;

use crate::base::words::{grouped, printable};
use crate::icons;
use crate::tui::view::area::{left_columns, used, without_left};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::input::Target;
use crate::tui::view::scene::{Facts, Figure, MOST_SINGLY};
use crate::tui::view::text::{fitted, width};
use crate::tui::view::theme::Look;

const GAP: u16 = 1;
/// A longer name is cut, unless there is room for every name whole.
const LONGEST_LABEL: u16 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Detail {
    WithFacts,
    WithShortFacts,
    /// With names cut to this width.
    Named(u16),
    /// Whole names with no icons.
    NamesAlone,
    Icons,
}

/// How much of a figure's name its tag holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum ShownName {
    Whole,
    Cut,
    #[default]
    None,
}

const WHOLE: Detail = Detail::Named(u16::MAX);

/// A figure as it is written.
#[derive(Clone, Debug, Default)]
struct Tag {
    text: String,
    name: ShownName,
    is_small: bool,
    is_rowing: bool,
    target: Option<Target>,
}

/// Rows of tags that fit their patch.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    rows: Vec<Vec<Tag>>,
}

/// Exactly two cells wide.
fn icon(figure: &Figure, look: Look) -> Option<String> {
    let icon = figure.icon.as_deref().filter(|icon| !look.ascii || icon.is_ascii())?;
    let mut shown = String::new();
    for letter in printable(icon).graphemes(true).map(crate::tui::view::text::drawable) {
        if width(&format!("{shown}{letter}")) <= 2 {
            shown.push_str(letter);
        }
    }
    Some(format!("{shown}{}", " ".repeat(2 - usize::from(width(&shown)))))
}

fn tag(figure: &Figure, detail: Detail, look: Look) -> Tag {
    let (name, number) = match figure.count {
        1 => figure
            .name
            .strip_prefix(&figure.stem)
            .map_or((figure.name.as_str(), String::new()), |number| (&figure.stem, number.into())),
        count => (figure.stem.as_str(), format!(" ×{}", grouped(count))),
    };
    let initial = icons::initial(name).to_string();
    let letter = || if figure.is_small { initial.to_lowercase() } else { initial.to_uppercase() };
    let with_name = |icon: Option<String>, room: u16| {
        let lead = match icon {
            Some(icon) => icon + " ",
            None if look.ascii => String::new(),
            None => format!("{:2} ", letter()),
        };
        let name = fitted(name, room.saturating_sub(width(&lead) + width(&number)).max(3));
        format!("{lead}{name}{number}")
    };
    let with_facts = |facts: &str| {
        let named = with_name(icon(figure, look), LONGEST_LABEL);
        if facts.is_empty() { named } else { format!("{named} ({facts})") }
    };
    let text = match detail {
        Detail::WithFacts => with_facts(&figure.facts.long),
        Detail::WithShortFacts => with_facts(&figure.facts.short),
        Detail::Named(room) => with_name(icon(figure, look), room),
        Detail::NamesAlone => format!("{name}{number}"),
        Detail::Icons => format!("{}{}", icon(figure, look).unwrap_or_else(letter), number.trim_start()),
    };
    let name = match detail {
        Detail::Icons => ShownName::None,
        _ if text.contains(name) => ShownName::Whole,
        _ => ShownName::Cut,
    };
    Tag {
        name,
        text,
        is_small: figure.is_small,
        is_rowing: figure.is_rowing,
        target: figure.entity.map(Target::Entity),
    }
}

/// What to call a figure, from the longest way to the shortest.
pub fn labels(figure: &Figure, look: Look) -> [String; 2] {
    [Detail::Named(LONGEST_LABEL), Detail::Icons].map(|detail| tag(figure, detail, look).text)
}

/// Like figures as one with a count. Those with other facts stay apart if `facts_of` gives them.
/// The list is cut short once it is longer than `most`.
fn merged(figures: &[Figure], facts_of: fn(&Figure) -> Option<&Facts>, most: usize) -> Vec<Figure> {
    let mut kinds = Vec::<Figure>::new();
    let mut index = hashbrown::HashMap::new();
    for figure in figures {
        if kinds.len() > most {
            break;
        }
        let at = *index.entry((&figure.stem, facts_of(figure))).or_insert(kinds.len());
        match kinds.get_mut(at) {
            Some(kind) => {
                kind.count += figure.count;
                kind.is_rowing |= figure.is_rowing;
            }
            None => kinds.push(figure.clone()),
        }
    }
    kinds
}

fn row_width(row: &[Tag]) -> u16 {
    row.iter()
        .map(|tag| width(&tag.text).saturating_add(GAP))
        .fold(0, u16::saturating_add)
        .saturating_sub(GAP)
}

/// The space that a crowd must fit into.
#[derive(Clone, Copy)]
pub struct Patch {
    /// Its columns.
    pub room: u16,
    pub rows: u16,
    pub look: Look,
}

impl Patch {
    /// The most that can be told of these figures here. A name loses its icon before it loses a letter.
    pub fn fit(self, figures: &[Figure]) -> Crowd {
        let kinds = merged(figures, |_| None, usize::MAX);
        let with_icons = self.with_icons(figures, &kinds);
        if with_icons.names().any(|name| name == ShownName::Cut) {
            self.with_whole_names(figures, &kinds).unwrap_or(with_icons)
        } else {
            with_icons
        }
    }

    fn with_icons(self, figures: &[Figure], kinds: &[Figure]) -> Crowd {
        let each = if figures.len() > MOST_SINGLY { kinds } else { figures };
        let one_a_row = Detail::Named(self.room.min(LONGEST_LABEL));
        let two_a_row = Detail::Named((self.room.saturating_sub(GAP) / 2).clamp(12, LONGEST_LABEL));
        let tries = [
            (each, one_a_row),
            (each, two_a_row),
            (kinds, one_a_row),
            (each, Detail::Icons),
            (kinds, Detail::Icons),
        ];
        self.with_facts(figures)
            .or_else(|| self.with_counts_below(each, WHOLE))
            .or_else(|| self.first_fitting(&tries))
            .unwrap_or_else(|| self.with_some_left_out(kinds))
    }

    fn with_whole_names(self, figures: &[Figure], kinds: &[Figure]) -> Option<Crowd> {
        let each = if figures.len() > MOST_SINGLY { kinds } else { figures };
        let tries = [(each, WHOLE), (each, Detail::NamesAlone), (kinds, WHOLE), (kinds, Detail::NamesAlone)];
        self.first_fitting(&tries).or_else(|| self.with_counts_below(kinds, Detail::NamesAlone))
    }

    fn with_facts(self, figures: &[Figure]) -> Option<Crowd> {
        if figures.iter().all(|figure| figure.facts.long.is_empty()) {
            return None;
        }
        let alike = merged(figures, |figure| Some(&figure.facts), MOST_SINGLY);
        if alike.len() > MOST_SINGLY {
            return None;
        }
        let each = if figures.len() > MOST_SINGLY { &alike } else { figures };
        self.first_fitting(&[
            (each, Detail::WithFacts),
            (each, Detail::WithShortFacts),
            (&alike, Detail::WithShortFacts),
        ])
    }

    /// Where a name fits but not beside its count, the count goes on a row of its own.
    fn with_counts_below(self, figures: &[Figure], detail: Detail) -> Option<Crowd> {
        let whole = |figure: &Figure| tag(figure, detail, self.look);
        let is_too_long = |figure: &Figure| figure.count > 1 && width(&whole(figure).text) > self.room;
        if figures.len() > self.rows.into() || !figures.iter().any(is_too_long) {
            return None;
        }
        let mut rows = Vec::new();
        for figure in figures {
            let tag = whole(figure);
            if figure.count == 1 {
                rows.push(vec![tag]);
                continue;
            }
            let (name, count) = tag.text.rsplit_once(' ').unwrap_or_default();
            for text in [name.into(), format!("   {count}")] {
                rows.push(vec![Tag { text, ..tag.clone() }]);
            }
        }
        Some(Crowd { rows }).filter(|crowd| self.holds(crowd))
    }

    /// As many icons as fit, and then a count of the others: `+12`.
    fn with_some_left_out(self, kinds: &[Figure]) -> Crowd {
        let icons = self.tags(kinds, Detail::Icons);
        let with_rest = |shown: usize| {
            let others: usize = kinds[shown..].iter().map(|kind| kind.count).sum();
            let rest = Tag { text: format!("+{}", grouped(others)), ..Tag::default() };
            self.arrange(&[&icons[..shown], &[rest]].concat())
        };
        let most = usize::from(self.rows) * usize::from(self.room / 2);
        let counts: Vec<usize> = (0..icons.len().min(most)).collect();
        let too_many = counts.partition_point(|&shown| with_rest(shown).is_some());
        too_many.checked_sub(1).and_then(with_rest).unwrap_or_default()
    }

    fn first_fitting(self, tries: &[(&[Figure], Detail)]) -> Option<Crowd> {
        let mut hopeful = tries.iter().filter(|(figures, detail)| self.might_hold(figures.len(), *detail));
        hopeful.find_map(|&(figures, detail)| self.arrange(&self.tags(figures, detail)))
    }

    /// A quick test, which spares making the tags of a crowd that is plainly too large.
    fn might_hold(self, figures: usize, detail: Detail) -> bool {
        let (least_room, least_each) = match detail {
            Detail::WithFacts | Detail::WithShortFacts | Detail::Icons => (0, 2),
            Detail::NamesAlone => (0, 4),
            Detail::Named(_) => (9, 4),
        };
        self.room >= least_room
            && figures * least_each <= usize::from(self.rows) * (usize::from(self.room) + 1)
    }

    fn tags(self, figures: &[Figure], detail: Detail) -> Vec<Tag> {
        figures.iter().map(|figure| tag(figure, detail, self.look)).collect()
    }

    fn holds(self, crowd: &Crowd) -> bool {
        crowd.height() <= self.rows && crowd.width() <= self.room
    }

    /// As few tags to a row as will do, so that names form a column where they can.
    fn arrange(self, tags: &[Tag]) -> Option<Crowd> {
        let Self { room, rows, .. } = self;
        let fewest = tags.len().div_ceil(rows.max(1).into()).max(1);
        let mut flowed: Vec<Vec<Tag>> = Vec::new();
        for tag in tags {
            if flowed.len() > rows.into() {
                return None;
            }
            match flowed
                .last_mut()
                .filter(|row| row_width(row).saturating_add(GAP + width(&tag.text)) <= room)
            {
                Some(row) => row.push(tag.clone()),
                None => flowed.push(vec![tag.clone()]),
            }
        }

        let even = tags.chunks(fewest).map(<[Tag]>::to_vec).collect();
        [Crowd { rows: even }, Crowd { rows: flowed }].into_iter().find(|crowd| self.holds(crowd))
    }
}

impl Crowd {
    pub fn has_whole_names(&self) -> bool {
        self.names().all(|name| name == ShownName::Whole)
    }

    fn names(&self) -> impl Iterator<Item = ShownName> {
        self.rows.iter().flatten().map(|tag| tag.name)
    }

    pub fn width(&self) -> u16 {
        self.rows.iter().map(|row| row_width(row)).max().unwrap_or(0)
    }

    pub fn height(&self) -> u16 {
        self.rows.len().min(u16::MAX.into()) as u16
    }

    /// `inks` are for ordinary and for small figures.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, inks: [u8; 2]) {
        for (mut row, tags) in area.rows().zip(&self.rows) {
            for tag in tags {
                let weight = if tag.is_rowing {
                    Modifier::BOLD | Modifier::UNDERLINED
                } else if tag.is_small && !canvas.look.colour {
                    Modifier::DIM
                } else {
                    Modifier::empty()
                };
                let rest = canvas.put(
                    row,
                    &tag.text,
                    canvas.look.ink(inks[usize::from(tag.is_small)]).add_modifier(weight),
                );
                if let Some(target) = tag.target {
                    canvas.hit(used(row, rest), target);
                }
                canvas.put(left_columns(rest, GAP), " ", Style::new());
                row = without_left(rest, GAP);
            }
        }
    }
}
