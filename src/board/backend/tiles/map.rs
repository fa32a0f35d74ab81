//! Where tiles are kept: all from the start, or in a world, as they are first touched.

use std::{iter, ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

use crate::board::{
    Size,
    geometry::{
        bitmap::low_bits,
        tile::{Line, Marks, SIDE, TileId, TileRect},
    },
    layout::world::{LINES_AT_ONCE, World},
};

pub(super) struct Tile {
    /// As many lines as the board has here, and the rim's two. Boards with the same mines share them.
    pub mines: Arc<[u64]>,
    pub marks: Box<[Marks]>,
    /// The lines whose mines have been filled in.
    known: u64,
    /// Whether a move was made here.
    pub entered: bool,
}

impl Tile {
    fn new(mines: Arc<[u64]>, known: u64) -> Self {
        Self { marks: vec![Marks::default(); mines.len()].into(), mines, known, entered: false }
    }

    #[inline]
    pub fn line(&self, at: usize) -> Line {
        Line::at(at, &self.mines, &self.marks)
    }

    pub fn knows(&self, lines: &Range<usize>) -> bool {
        !self.known >> lines.start & low_bits(lines.len() as u32) == 0
    }

    /// Makes sure of the mines in `line` and the lines beside it.
    #[inline]
    pub fn learn_around(&mut self, line: usize, id: TileId, world: Option<&World>) {
        if let Some(world) = world
            && !self.knows(&(line - 1..line + 2))
        {
            self.learn(line - 1, id, world);
            self.learn(line + 1, id, world);
        }
    }

    fn learn(&mut self, line: usize, id: TileId, world: &World) {
        if self.known >> line & 1 == 0 {
            let first = line - line % LINES_AT_ONCE;
            let end = self.mines.len().min(first + LINES_AT_ONCE);
            world.derive(id, first, &mut Arc::make_mut(&mut self.mines)[first..end]);
            self.known |= low_bits(LINES_AT_ONCE as u32) << first;
        }
    }
}

pub(super) enum TileMap {
    Whole { across: u32, tiles: Box<[Tile]> },
    OnDemand { world: Box<World>, tiles: FxHashMap<TileId, Tile> },
}

impl TileMap {
    pub fn whole(size: Size, mines: impl Fn(TileId) -> Arc<[u64]>) -> Self {
        let tile = |id| Tile::new(mines(id), u64::MAX);
        Self::Whole { across: size.cols.div_ceil(SIDE), tiles: every_id(size).map(tile).collect() }
    }

    pub fn on_demand(world: World) -> Self {
        Self::OnDemand { world: Box::new(world), tiles: FxHashMap::default() }
    }

    pub fn world(&self) -> Option<&World> {
        match self {
            Self::Whole { .. } => None,
            Self::OnDemand { world, .. } => Some(world),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Whole { tiles, .. } => tiles.len(),
            Self::OnDemand { tiles, .. } => tiles.len(),
        }
    }

    pub fn ids(&self, size: Size) -> Vec<TileId> {
        match self {
            Self::Whole { .. } => every_id(size).collect(),
            Self::OnDemand { tiles, .. } => tiles.keys().copied().collect(),
        }
    }

    #[inline]
    pub fn get(&self, id: TileId) -> Option<&Tile> {
        match self {
            Self::Whole { across, tiles } => tiles.get((id.row * across + id.col) as usize),
            Self::OnDemand { tiles, .. } => tiles.get(&id),
        }
    }

    /// A world's tile can be made again, unplayed.
    pub fn remove(&mut self, id: TileId) -> Option<Tile> {
        let Self::OnDemand { tiles, .. } = self else { return None };
        let tile = tiles.remove(&id);
        if 4 * tiles.len() < tiles.capacity() {
            tiles.shrink_to_fit();
        }
        tile
    }

    /// The tile, made if need be, and the world that it has its mines from.
    #[inline]
    pub fn make(&mut self, id: TileId, size: Size) -> (&mut Tile, Option<&World>) {
        match self {
            Self::Whole { across, tiles } => {
                (&mut tiles[(id.row * *across + id.col) as usize], None)
            }
            Self::OnDemand { world, tiles } => {
                let tile = tiles.entry(id).or_insert_with(|| {
                    let height = TileRect::whole(id, size).lines_with_rim().len();
                    Tile::new(iter::repeat_n(0, height).collect(), 0)
                });
                (tile, Some(world))
            }
        }
    }
}

fn every_id(size: Size) -> impl Iterator<Item = TileId> {
    let [down, across] = [size.rows, size.cols].map(|side| side.div_ceil(SIDE));
    (0..down * across).map(move |index| TileId { row: index / across, col: index % across })
}
