//! The other racers' boards, beside the one that has the screen.

use cosweep::{board::Size, game::PlayerId};
use ratatui::{
    layout::{Position, Rect},
    style::Style,
    text::Line,
};

use super::thumbnail;
use crate::{
    describe,
    tui::{
        board::{BoardView, Marks},
        canvas::Canvas,
        layout::{Layout, NARROWEST_SIDEBAR, WIDEST_SIDEBAR},
        scale::Scale,
        scene::Scene,
        text,
        theme::Theme,
        watched::Watched,
    },
};

/// The columns to the left of a thumbnail.
const GAP: u16 = 2;
/// A caption needs this many.
const NARROWEST_THUMBNAIL: u16 = 14;
/// A dot for more cells a side than this would show nothing.
const MAX_STEP: u32 = 4;

#[derive(Clone, Copy)]
enum Detail {
    Numbers,
    Thumbnail { step: u32 },
}

impl Detail {
    /// The columns and rows of one tile.
    fn extent(self, size: Size) -> (u16, u16) {
        match self {
            Self::Numbers => Scale::Small.frame_for(size),
            Self::Thumbnail { step } => {
                let (width, height) = thumbnail::extent(size, step);
                (width.max(NARROWEST_THUMBNAIL).saturating_add(GAP), height.saturating_add(1))
            }
        }
    }

    /// The most detail at which `count` boards fit in `width` and `height`, or else at least one.
    /// With it, how many fit across and down.
    fn choose(size: Size, count: usize, width: u16, height: u16) -> Option<(Self, u16, u16)> {
        let grid = |detail: Self| {
            let (wide, high) = detail.extent(size);
            (detail, width / wide, height / high)
        };
        let holds = |&(_, across, down): &(Self, u16, u16)| usize::from(across) * usize::from(down);
        let mut thumbnails = (1..=MAX_STEP).map(|step| grid(Self::Thumbnail { step }));
        let with_numbers = Some(grid(Self::Numbers)).filter(|grid| holds(grid) >= count);
        with_numbers.or_else(|| thumbnails.find(|grid| holds(grid) > 0)).filter(|_| count > 0)
    }
}

/// Where the boards go, in reading order.
#[derive(Default)]
pub struct Tiles(Vec<(Rect, Detail)>);

impl Tiles {
    /// For a watcher: as many as fit. The board moves over, and the sidebar gets what is left.
    pub fn filling(layout: &mut Layout, size: Size, count: usize) -> Self {
        let spare = layout.footer.width.saturating_sub(layout.board.width);
        let Some((detail, across, down)) =
            Detail::choose(size, count, spare, layout.sidebar.height)
        else {
            return Self::default();
        };
        let across = across.min(count.div_ceil(down.into()) as u16);
        let width = across * detail.extent(size).0;
        let sidebar =
            Some((spare - width).min(WIDEST_SIDEBAR)).filter(|&it| it >= NARROWEST_SIDEBAR);
        layout.sidebar.width = sidebar.unwrap_or(0);
        layout.board.x = (spare - width - layout.sidebar.width) / 2;
        layout.sidebar.x = layout.board.right() + width;
        let corner = Position::new(layout.board.right(), layout.board.y);
        Self::grid(corner, detail, size, across, count.min((across * down).into()))
    }

    /// For a racer: one row at the foot of the sidebar. The board stays as it is.
    pub fn in_sidebar(layout: &mut Layout, size: Size, count: usize) -> Self {
        let (width, sidebar) = (layout.footer.width, &mut layout.sidebar);
        let spare = width.saturating_sub(sidebar.x);
        let Some((detail, across, _)) = Detail::choose(size, count, spare, sidebar.height / 2)
        else {
            return Self::default();
        };
        sidebar.height -= detail.extent(size).1;
        let corner = Position::new(sidebar.x, sidebar.bottom());
        Self::grid(corner, detail, size, across, count.min(across.into()))
    }

    fn grid(corner: Position, detail: Detail, size: Size, across: u16, count: usize) -> Self {
        let (wide, high) = detail.extent(size);
        let area = |at| {
            Rect::new(corner.x + at % across * wide, corner.y + at / across * high, wide, high)
        };
        Self((0..count as u16).map(|at| (area(at), detail)).collect())
    }

    pub fn areas(&self) -> impl ExactSizeIterator<Item = Rect> {
        self.0.iter().map(|&(area, _)| area)
    }

    pub fn draw(&self, canvas: &mut Canvas, racers: &[PlayerId], scene: Scene) {
        for (&(area, detail), &racer) in self.0.iter().zip(racers) {
            let Some(watched) = Watched::of(racer, scene) else { continue };
            let theme = canvas.theme;
            match detail {
                Detail::Numbers => {
                    let title = caption(racer, area.width.saturating_sub(2), scene, theme);
                    let marks = Marks { racer: Some(racer), title, ..Marks::default() };
                    let view = BoardView::within(scene.state().settings.size(), area);
                    view.draw(canvas, watched.scene(scene), &marks);
                }
                Detail::Thumbnail { step } => {
                    let area = Rect { x: area.x + GAP, width: area.width - GAP, ..area };
                    canvas.lines(area, [caption(racer, area.width, scene, theme)]);
                    let corner = Position::new(area.x, area.y + 1);
                    thumbnail::draw(canvas, corner, step, watched.scene(scene));
                }
            }
        }
    }
}

/// A racer's place, name and figure in `width` columns. A freeze and a finish light it up.
pub fn caption(id: PlayerId, width: u16, scene: Scene, theme: Theme) -> Line<'static> {
    let Some(racer) = scene.mirror.racer(id) else { return Line::default() };
    let (figure, style): (_, Style) = match scene.mirror.frozen_for(id, scene.now) {
        _ if racer.seconds.is_some() => (describe::racer(racer), theme.good().reversed()),
        _ if racer.out => (describe::racer(racer), theme.bad().reversed()),
        Some(left) => (format!("X {}", describe::seconds_left(left)), theme.cold().reversed()),
        None => (describe::racer(racer), scene.colour(id, theme).not_dim()),
    };
    let name = format!("{} {}", racer.place, describe::name(scene.mirror, id));
    let name = text::fit(&name, usize::from(width).saturating_sub(figure.len() + 1));
    Line::styled(format!("{name} {figure}"), style)
}
