//! How large the figures can be, and where everyone's spot is.
//!
//! Every place has a spot for every figure, and every raft a seat for each of its largest crew, so the layout is the
//! same on all steps. Each way to draw the cast is tried, and the one that tells most wins. In 92 columns and 33 rows,
//! for example, four figures stand above each other as pictures of 14 pixels, which take 7 rows and one for the name.
//! In 78 columns and 14 rows they stand two by two at 10 pixels, and in 28 columns each is an icon and a name.

use std::ops::Range;

use super::pixels::Patch;
use crate::game::{PlaceId, RaftId};
use crate::tui::view::area::window;
use crate::tui::view::scene::{Cast, Figure, Grouping, Scene};
use crate::tui::view::text::width;
use crate::tui::view::theme::Look;

/// Of a picture, in pixels. Below 8 nobody can tell a wolf from a goat.
const SIZES: [i32; 9] = [28, 24, 20, 18, 16, 14, 12, 10, 8];
/// The columns past which a name is cut, and what it costs to cut them so short.
const NAME_LENGTHS: [(u16, i32); 2] = [(24, 0), (9, 110)];
/// More pictures than this cannot overlap and still be told apart.
const MOST_HUDDLED: i32 = 4;
/// The columns that a raft should have to travel in.
const GOOD_TRAVEL: i32 = 8;

/// Which way the rafts travel on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Across,
    Down,
}

impl Axis {
    /// Turns a patch so that `x` runs the way that the rafts travel, or turns it back.
    pub fn turn(self, patch: Patch) -> Patch {
        if self == Self::Across { patch } else { patch.transposed() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Picture(i32),
    IconAndName,
    IconOverName,
    Name,
    Icon,
}

impl Form {
    pub fn rows_over_name(self) -> i32 {
        if self == Self::IconOverName { 1 } else { self.size() / 2 }
    }

    /// The pixels above the name.
    pub fn size(self) -> i32 {
        if let Self::Picture(size) = self { size } else { 0 }
    }
}

/// Which of a figure's facts go with its name, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    LongBeside,
    LongBelow,
    ShortBeside,
    ShortBelow,
    NumbersBelow,
    NoFacts,
}

/// With what each is worth, in pixels of a picture's size. No puzzle with weights can be played without them.
const WORDINGS: [(Wording, i32); 6] = [
    (Wording::LongBeside, 43),
    (Wording::LongBelow, 43),
    (Wording::ShortBeside, 40),
    (Wording::ShortBelow, 40),
    (Wording::NumbersBelow, 37),
    (Wording::NoFacts, 0),
];

impl Wording {
    /// The facts beside the name, and those below it.
    pub fn facts(self, figure: &Figure) -> [&str; 2] {
        match self {
            Self::LongBeside => [&figure.facts.long, ""],
            Self::LongBelow => ["", &figure.facts.long],
            Self::ShortBeside => [&figure.facts.short, ""],
            Self::ShortBelow => ["", &figure.facts.short],
            Self::NumbersBelow => ["", &figure.facts.numbers],
            Self::NoFacts => ["", ""],
        }
    }

    /// The columns and rows of the largest label.
    fn extent(self, cast: &Cast, longest_name: u16) -> (i32, i32) {
        let extent = |figure: &Figure| {
            let [beside, below] = self.facts(figure).map(|facts| width(facts).min(48));
            let name = width(&figure.name).min(longest_name) + count_width(figure);
            (below.max(name + if beside > 0 { beside + 3 } else { 0 }).into(), 1 + i32::from(below > 0))
        };
        cast.figures.iter().map(extent).fold((1, 1), |most, own| (most.0.max(own.0), most.1.max(own.1)))
    }
}

/// Of ` ×12`.
fn count_width(figure: &Figure) -> u16 {
    let digits = figure.count().max(1).ilog10() as u16;
    if figure.count() > 1 { 3 + digits + digits / 3 } else { 0 }
}

/// Of the widest icon with its count, and a blank.
fn icon_width(cast: &Cast) -> i32 {
    3 + i32::from(cast.figures.iter().map(count_width).max().unwrap_or(0))
}

/// One way to draw the figures.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub cast: &'a Cast,
    pub form: Form,
    pub wording: Wording,
    pub longest_name: u16,
    /// The columns and rows of a spot, with a blank column at its right.
    pub width: i32,
    pub height: i32,
    pub worth: i32,
}

impl<'a> Style<'a> {
    /// Whole names count for more than any picture, and so does telling apart those who differ.
    fn all(scene: &'a Scene, look: Look) -> Vec<Self> {
        let pictures = SIZES.into_iter().filter(|_| look.has_pictures()).map(Form::Picture);
        let icons = [Form::IconAndName, Form::IconOverName].into_iter().filter(|_| !look.ascii);
        let forms = pictures.chain(icons).chain([Form::Name]);
        let key = if scene.pointer.is_some() { 2 } else { 0 };
        let mut styles = Vec::new();
        for cast in &scene.casts {
            let loss = match cast.grouping {
                Grouping::Singly => 0,
                Grouping::Alike => 9,
                Grouping::Namesakes => 100,
                Grouping::Everyone => 300,
            };
            // Who rows is worth less than a number, since the rower of each crossing is underlined anyway.
            let has_numbers = cast.figures.iter().any(|figure| !figure.facts.numbers.is_empty());
            // Nobody can tell what "3, 6" means.
            let has_several = cast.figures.iter().any(|figure| figure.facts.numbers.contains(','));
            let longest = cast.figures.iter().map(|figure| width(&figure.name)).max().unwrap_or(0);
            let largest = if cast.grouping == Grouping::Singly { i32::MAX } else { 16 };
            for ((wording, told), (longest_name, cut)) in
                WORDINGS.into_iter().flat_map(|wording| NAME_LENGTHS.map(|length| (wording, length)))
            {
                let tells_nothing = wording != Wording::NoFacts
                    && cast.figures.iter().all(|figure| wording.facts(figure) == ["", ""]);
                if tells_nothing || (cut > 0 && longest <= longest_name) {
                    continue;
                }
                let (columns, rows) = wording.extent(cast, longest_name);
                let told = match wording {
                    _ if !has_numbers => told.min(3),
                    Wording::ShortBeside | Wording::ShortBelow | Wording::NumbersBelow if has_several => {
                        told - 6
                    }
                    _ => told,
                } - cut
                    - loss;
                styles.extend(forms.clone().filter(|form| form.size() <= largest).map(|form| {
                    let (width, worth) = match form {
                        Form::Picture(size) => (columns.max(size), 30 + size),
                        Form::IconAndName => (key + 3 + columns, 14 - 4 * rows),
                        Form::IconOverName => (columns.max(key + 2), 9 - 4 * rows),
                        Form::Name | Form::Icon => (key + columns, 4 - 4 * rows),
                    };
                    let height = form.rows_over_name() + rows;
                    Self { cast, form, wording, longest_name, width: width + 1, height, worth: worth + told }
                }));
            }
            let (form, wording, width) = (Form::Icon, Wording::NoFacts, icon_width(cast));
            styles.push(Self { cast, form, wording, longest_name: 0, width, height: 1, worth: -150 - loss });
        }
        styles
    }
}

/// How a crew sits on its raft.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    /// In rows of at most so many.
    Abreast(i32),
    /// In one row of pictures that overlap, each so many thirds of its size from the last. With no pictures, as bare icons.
    Huddled(i32),
}

const SEATINGS: [Seating; 7] = {
    use Seating::{Abreast, Huddled};
    [Abreast(8), Huddled(3), Huddled(2), Abreast(4), Abreast(3), Abreast(2), Abreast(1)]
};

/// All in cells, from the picture's corner.
#[derive(Clone)]
pub struct Layout<'a> {
    pub style: Style<'a>,
    pub axis: Axis,
    pub whole: Patch,
    /// The places in view, which are all of them unless they are very many.
    pub shown: Range<PlaceId>,
    /// Of each place in view, the way that the rafts travel.
    land_lengths: Vec<i32>,
    /// The columns and rows of spots in a place.
    grid: (i32, i32),
    pub seating: Seating,
    seats: Vec<i32>,
    worth: i32,
}

fn rows_for(count: i32, columns: i32) -> i32 {
    (count + columns - 1) / columns
}

impl<'a> Layout<'a> {
    /// `None` if the picture is too small for anything.
    pub fn best(scene: &'a Scene, whole: Patch, look: Look) -> Option<Self> {
        let styles = Style::all(scene, look);
        let here = scene.trip.as_ref().map_or(0, |trip| trip.crossing.leg.to);
        (2..=scene.places.len()).rev().find_map(|count| {
            let first = window(here, scene.places.len(), count as u16);
            let mut best: Option<Self> = None;
            for (&style, axis) in styles.iter().flat_map(|style| [(style, Axis::Across), (style, Axis::Down)])
            {
                let least = best.as_ref().map_or(i32::MIN, |best| best.worth);
                let Some(lands) = (style.worth > least)
                    .then(|| Self::of(scene, style, axis, whole, first..first + count))
                    .flatten()
                else {
                    continue;
                };
                let seated = SEATINGS.into_iter().rev().filter_map(|seating| lands.clone().seated(seating));
                best = seated.max_by_key(|tried| tried.worth).filter(|tried| tried.worth > least).or(best);
            }
            best
        })
    }

    /// The places alone, if they fit.
    fn of(scene: &Scene, style: Style<'a>, axis: Axis, whole: Patch, shown: Range<PlaceId>) -> Option<Self> {
        let (places, figures) = (shown.len() as i32, style.cast.figures.len().max(1) as i32);
        let shores = if places > 2 { 2 } else { 0 };
        // A place has a row for its name, and an island some water round it.
        let (grid, least_land) = match axis {
            Axis::Across => {
                let rows = Some((whole.height - 1 - shores) / style.height).filter(|&rows| rows > 0)?;
                let columns = rows_for(figures, rows);
                ((columns, rows_for(figures, columns)), (columns * style.width + 1).max(8))
            }
            Axis::Down => {
                let columns =
                    Some((whole.width - 1 - shores) / style.width).filter(|&columns| columns > 0)?;
                let rows = rows_for(figures, columns);
                ((rows_for(figures, rows), rows), rows * style.height + 1)
            }
        };
        let empty_land = if axis == Axis::Across { 6 } else { 2 };
        let lengths =
            shown.clone().map(|place| if scene.deserted.contains(&place) { empty_land } else { least_land });
        if lengths.clone().sum::<i32>() >= axis.turn(whole).width {
            return None;
        }
        let most_seats = if scene.deserted.is_empty() { figures as usize } else { 1 };
        let seats = scene.crafts.iter().map(|craft| craft.seats.min(most_seats) as i32).collect();
        Some(Self {
            style,
            axis,
            whole,
            shown,
            land_lengths: lengths.collect(),
            grid,
            seating: SEATINGS[0],
            seats,
            worth: 0,
        })
    }

    /// With the rafts between them, if those fit too. The places share what room the rafts can spare.
    fn seated(mut self, seating: Seating) -> Option<Self> {
        self.seating = seating;
        let (style, axis, places) = (self.style, self.axis, self.shown.len() as i32);
        let decks = || (0..self.seats.len()).map(|raft| axis.turn(self.deck(raft)));
        let room = axis.turn(self.whole);
        let longest_deck = decks().map(|deck| deck.width).max()?;
        let spare = room.width - self.land_lengths.iter().sum::<i32>() - (places - 1) * (longest_deck + 1);
        if spare < 0 || decks().map(|deck| deck.height + 1).sum::<i32>() >= room.height {
            return None;
        }
        let most_seats = self.seats.iter().copied().max()?;
        let crowding = match seating {
            Seating::Huddled(_) if most_seats > MOST_HUDDLED => return None,
            Seating::Huddled(thirds) => 6 - thirds,
            Seating::Abreast(abreast) if most_seats <= abreast => 0,
            // Rows of pictures make a raft that fills the river.
            Seating::Abreast(_) => 4 + style.form.size(),
        };
        let travel = spare / (places - 1);
        let flaws = [
            (axis == Axis::Down, 20),
            (true, crowding),
            (travel < GOOD_TRAVEL, 3),
            (2 * travel < longest_deck, 3),
            // A raft that touches both shores looks like a bridge.
            (travel < 3, 8),
            (decks().any(|deck| 3 * deck.height > 2 * room.height), 4),
        ];
        self.worth = style.worth - flaws.map(|(has, loss)| i32::from(has) * loss).iter().sum::<i32>();
        let shared = (spare - GOOD_TRAVEL * (places - 1)).max(0);
        self.land_lengths.iter_mut().for_each(|length| *length += shared / (2 * places + 1));
        Some(self)
    }

    pub fn is_island(&self, place: PlaceId) -> bool {
        self.shown.start < place && place + 1 < self.shown.end
    }

    /// The strip of the picture that a place lies in. That of a place out of view lies outside the picture.
    pub fn land(&self, place: PlaceId) -> Patch {
        let room = self.axis.turn(self.whole);
        let nth = place as i32 - self.shown.start as i32;
        let (lengths, gaps) = (&self.land_lengths, self.shown.len() as i32 - 1);
        let water = room.width - lengths.iter().sum::<i32>();
        let x = match usize::try_from(nth).ok().filter(|&nth| nth < lengths.len()) {
            Some(before) => lengths[..before].iter().sum::<i32>() + water * nth / gaps,
            None => nth.signum() * 2 * room.width,
        };
        self.axis.turn(Patch { x, width: lengths[nth.clamp(0, gaps) as usize], ..room })
    }

    /// The part of a place that its spots take.
    pub fn spots(&self, place: PlaceId) -> Patch {
        let land = self.land(place);
        let (columns, rows) = self.grid;
        let spread = |room: i32, count: i32, each: i32, most_gap: i32| {
            count * (each + ((room - count * each) / (count + 2)).clamp(0, most_gap))
        };
        let width = spread(land.width, columns, self.style.width, 3);
        let height = spread(land.height - 3, rows, self.style.height, 1);
        let spare = land.height - 1 - height;
        let above =
            if self.axis == Axis::Across && self.shown.len() == 2 { 2 * spare / 3 } else { spare / 2 };
        Patch::new(
            land.x + (land.width - width + 1) / 2,
            land.y + i32::from(!self.is_named_below(place)) + above,
            width,
            height,
        )
    }

    /// The name of the lowest bank stands under its figures, since a raft may lie over its first row.
    pub fn is_named_below(&self, place: PlaceId) -> bool {
        self.axis == Axis::Down && place + 1 == self.shown.end
    }

    /// The longer way of the grid is filled first, which puts the two of a couple next to each other.
    pub fn spot(&self, place: PlaceId, figure: usize) -> Patch {
        let (all, (columns, rows), nth) = (self.spots(place), self.grid, figure as i32);
        let (column, row) =
            if rows >= columns { (nth / rows, nth % rows) } else { (nth % columns, nth / columns) };
        let x = all.x + column * all.width / columns + (all.width / columns - self.style.width) / 2;
        Patch::new(x, all.y + row * all.height / rows, self.style.width - 1, self.style.height)
    }

    /// The size of a raft with its crew.
    fn deck(&self, raft: RaftId) -> Patch {
        let (seats, (seat, pitch)) = (self.seats[raft], self.seat_size());
        let rows = if let Seating::Abreast(abreast) = self.seating { rows_for(seats, abreast) } else { 1 };
        Patch::new(0, 0, ((rows_for(seats, rows) - 1) * pitch + seat.width + 2).max(6), rows * seat.height)
    }

    /// With the columns from one seat to the next.
    fn seat_size(&self) -> (Patch, i32) {
        let (Style { width, height, .. }, size) = (self.style, self.style.form.size());
        match self.seating {
            Seating::Abreast(_) => (Patch::new(0, 0, width - 1, height), width),
            Seating::Huddled(_) if size == 0 => {
                let width = icon_width(self.style.cast);
                (Patch::new(0, 0, width - 1, 1), width)
            }
            Seating::Huddled(thirds) => (Patch::new(0, 0, size, size / 2 + 1), size * thirds / 3),
        }
    }

    /// Where a raft lies at a place, on the side that faces another. Each raft has a lane of its own.
    pub fn mooring(&self, raft: RaftId, place: PlaceId, facing: PlaceId) -> Patch {
        let turned = |raft| self.axis.turn(self.deck(raft));
        let (deck, room) = (turned(raft), self.axis.turn(self.whole));
        let first = if facing > place { place } else { place - 1 };
        let (start, end) = (self.axis.turn(self.land(first)).right(), self.axis.turn(self.land(first + 1)).x);
        let margin =
            ((end - start - deck.width + 2) / 4).clamp(0, if self.axis == Axis::Across { 2 } else { 1 });
        let x = if facing > place { start + margin } else { end - margin - deck.width };
        let taken = |rafts: usize| (0..rafts).map(|raft| turned(raft).height + 1).sum::<i32>();
        let (count, spare) = (self.seats.len() as i32, room.height - 1 - taken(self.seats.len()));
        let y = 1 + taken(raft) + spare * (2 * raft as i32 + 2) / (2 * count + 2);
        self.axis.turn(Patch { x, y, ..deck })
    }

    /// The seat of the `nth` of `count` figures on a deck.
    pub fn seat(&self, deck: Patch, nth: i32, count: i32) -> Patch {
        let (seat, pitch) = self.seat_size();
        let columns = (deck.width - 2 - seat.width) / pitch + 1;
        let (row, rows) = (nth / columns, rows_for(count, columns));
        let in_row = columns.min(count - row * columns);
        let x = deck.x + (deck.width - seat.width - (in_row - 1) * pitch) / 2 + nth % columns * pitch;
        Patch { x, y: deck.bottom() - (rows - row) * seat.height, ..seat }
    }
}
