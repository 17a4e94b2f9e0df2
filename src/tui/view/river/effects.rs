//! What is acted over the picture: a refused crossing going wrong, and the joy of a win.

use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::crowd::labels;
use super::terrain::noise;
use crate::tui::view::area::{centre, without_left};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::scene::RefusalScene;
use crate::tui::view::text::width;

/// The eater runs at its meal along one row, which is `room` cells at most.
fn chase(canvas: &Canvas, refusal: &RefusalScene, room: u16) -> Option<String> {
    let [eater, meal] = refusal.chase.as_ref()?.each_ref().map(|figure| labels(figure, canvas.look));
    let bite = if canvas.look.ascii { "*" } else { "💥" };
    let fitting = eater.into_iter().zip(meal).find(|(eater, meal)| width(eater) + width(meal) + 4 <= room);
    let (eater, meal) = fitting?;
    let run = usize::from((room - width(&eater) - width(&meal)).min(9)) - usize::from(width(bite));
    let gone = (run as f32 * refusal.progress) as usize;
    let ahead = if gone == run { bite.into() } else { " ".repeat(run - gone + usize::from(width(bite))) };
    Some(format!("{}{eater}{ahead}{meal}", "»".repeat(gone)))
}

/// `row` is where it happens.
pub fn refusal(canvas: &mut Canvas, refusal: &RefusalScene, row: Rect) {
    let sign = || if row.width >= 15 { " ✗ not allowed " } else { " ✗ " }.to_owned();
    let text = chase(canvas, refusal, row.width).unwrap_or_else(sign);
    // A sign shakes from side to side until the act is over.
    let is_aside = refusal.chase.is_none()
        && refusal.progress < 1.0
        && ((refusal.progress * 8.0) as u16).is_multiple_of(2);
    let area = centre(without_left(row, if is_aside { 2 } else { 0 }), width(&text), 1);
    let style = canvas.look.painted(231, 124, Modifier::REVERSED).add_modifier(Modifier::BOLD);
    canvas.put(area, &text, style);
}

/// Confetti falls wherever nothing else is drawn, and comes to rest.
pub fn celebration(canvas: &mut Canvas, area: Rect, progress: f32) {
    const INKS: [u8; 6] = [226, 213, 231, 208, 196, 51];
    let fallen = (progress * 12.0) as u16;
    let area = area.intersection(canvas.buffer.area);
    for at in area.positions() {
        let x = at.x - area.x;
        let y = at.y - area.y;
        let chance = noise(x.wrapping_add(100), y.wrapping_add(50).wrapping_sub(fallen));
        let is_blank =
            |x: u16| canvas.buffer.cell((x, at.y)).is_none_or(|cell| [" ", "~"].contains(&cell.symbol()));
        if chance.is_multiple_of(13)
            && y <= fallen * 3
            && (at.x.saturating_sub(2)..=at.x.saturating_add(1)).all(is_blank)
        {
            let ink = canvas.look.ink(INKS[chance as usize / 13 % INKS.len()]);
            canvas.put(Rect::new(at.x, at.y, 1, 1), ["✦", "•", "◆"][chance as usize / 7 % 3], ink);
        }
    }
    let banner = canvas.look.painted(16, 220, Modifier::REVERSED).add_modifier(Modifier::BOLD);
    canvas.centred(area, "  ✦ Well done! ✦  ", banner);
}
