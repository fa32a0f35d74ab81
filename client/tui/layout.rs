//! Where the parts of a game's screen go, for any size of window.

use cosweep::board::Size;
use ratatui::layout::Rect;

use super::scale::Scale;

/// What is left beside an expert board in 80 columns.
pub const NARROWEST_SIDEBAR: u16 = 17;
/// Beside a board that has to scroll anyway.
const USUAL_SIDEBAR: u16 = 24;
pub const WIDEST_SIDEBAR: u16 = 34;
/// Room for some players and some chat beside a board of few rows.
const SHORTEST_SIDEBAR: u16 = 13;
/// In a narrower window, a board that does not fit takes the sidebar's place too.
const WIDTH_FOR_BOTH: u16 = 60;

pub struct Layout {
    pub header: Rect,
    pub counters: Rect,
    /// The board with its border.
    pub board: Rect,
    pub scale: Scale,
    pub sidebar: Rect,
    pub message: Rect,
    pub footer: Rect,
}

impl Layout {
    /// With `may_enlarge`, a board that fits whole in large cells gets them.
    pub fn of(area: Rect, header_rows: u16, size: Size, may_enlarge: bool) -> Self {
        let (width, height) = (area.width, area.height);
        let message_rows = (height / 7).min(3);
        let free_rows = height.saturating_sub(header_rows + 2 + message_rows);

        let large = Scale::Large.frame_for(size);
        let fits_large = large.0.saturating_add(USUAL_SIDEBAR) <= width && large.1 <= free_rows + 1;
        let scale = if may_enlarge && fits_large { Scale::Large } else { Scale::Small };
        let (wanted_width, wanted_height) = scale.frame_for(size);
        // Rather than scroll by a row or two, a board takes them from the message.
        let most_rows = free_rows + message_rows.saturating_sub(1);
        let board_rows = if wanted_height <= most_rows { wanted_height } else { free_rows };
        let sidebar_width = match width.saturating_sub(wanted_width) {
            spare @ NARROWEST_SIDEBAR.. => spare.min(WIDEST_SIDEBAR),
            _ if width >= WIDTH_FOR_BOTH => USUAL_SIDEBAR,
            _ => 0,
        };
        let (board_width, board_height) = match scale {
            Scale::Large => (wanted_width, wanted_height),
            Scale::Small => {
                scale.frame_for(scale.cells_in(wanted_width.min(width - sidebar_width), board_rows))
            }
        };

        let stage_width = board_width + sidebar_width;
        let stage_height = board_height.max(SHORTEST_SIDEBAR.min(free_rows));
        let left = width.saturating_sub(stage_width) / 2;
        let top = header_rows + 1 + free_rows.saturating_sub(stage_height) / 2;
        let (below, footer) = (top + stage_height, height.saturating_sub(1));
        let centred = |wide: u16, y, rows| Rect::new(width.saturating_sub(wide) / 2, y, wide, rows);
        Self {
            header: Rect::new(0, 0, width, header_rows),
            counters: centred(stage_width.max(WIDTH_FOR_BOTH).min(width), top - 1, 1),
            board: Rect::new(left, top, board_width, board_height),
            scale,
            sidebar: Rect::new(left + board_width, top, sidebar_width, stage_height),
            message: centred(stage_width.max(80).min(width), below, footer.saturating_sub(below)),
            footer: Rect::new(0, footer, width, 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expert_board_fits_a_standard_terminal_under_a_status_bar_or_two() {
        for height in [22, 23, 24] {
            let layout = Layout::of(Rect::new(0, 0, 80, height), 1, Size::new(16, 30), true);
            let cells = layout.scale.cells_in(layout.board.width, layout.board.height);
            assert_eq!(cells, Size::new(16, 30), "{height}");
            assert!(!layout.message.is_empty() && !layout.sidebar.is_empty(), "{height}");
        }
    }
}
