//! What a player may be told in advance: what lies under the hidden cells that are provably safe.
//!
//! Deduction goes in rounds. The first has the open numbers, and finds safe cells with their
//! floods. The second has those cells' numbers as well, and so on for [`block::ROUNDS`]. The rounds count
//! from the open cells and never from what was told, so only opening a cell takes them further.

mod block;

use std::collections::{BTreeMap, BTreeSet};

use self::block::Block;
use crate::board::{Board, Cell, Changes, Pos, Rect, Size};

/// A side of the board up to this long is not cut into blocks.
const WINDOW_SIDE: u32 = 64;
/// How far past its edges a block looks, to follow proofs and floods that cross them.
const MARGIN: u32 = 8;
const BLOCK_SIDE: u32 = WINDOW_SIDE - 2 * MARGIN;
/// Enough for some hundreds of players who are far apart in the world.
const MAX_BLOCKS: usize = 1024;

/// A block's row and column among the blocks.
type BlockId = (u32, u32);

/// The provably safe cells of one side's board, kept up from move to move.
///
/// [`watch`](Self::watch) the views of those who ask, and [`update`](Self::update) after that and
/// after every move. Then [`news`](Self::news) has what follows a diff, and
/// [`known`](Self::known) what follows a `state`.
pub struct Ahead {
    size: Size,
    mines: u64,
    /// The watched blocks. Those with nothing open, and those not read yet, are `None`.
    blocks: BTreeMap<BlockId, Option<Box<Block>>>,
    /// Those of them that have work left.
    unfinished: BTreeSet<BlockId>,
    block_bytes: usize,
    /// What the latest update found, in reading order.
    news: Vec<(Pos, u8)>,
}

impl Ahead {
    /// The work to allow an update on a server with time to spare: about a millisecond's. A move
    /// seldom takes a hundredth of it.
    pub const WORK: usize = 10_000;

    /// For a board of `size` with `mines` in all. It watches nothing, and allocates nothing.
    pub fn new(size: Size, mines: u64) -> Self {
        let (blocks, unfinished, news) = Default::default();
        Self { size, mines, blocks, unfinished, block_bytes: 0, news }
    }

    /// Keeps up with these views from now on, and forgets all else. Where they are too many, the
    /// last go without.
    pub fn watch(&mut self, views: impl IntoIterator<Item = Rect>) {
        let mut before = std::mem::take(&mut self.blocks);
        for id in views.into_iter().flat_map(|view| blocks_of(self.size, view)) {
            if self.blocks.len() < MAX_BLOCKS && !self.blocks.contains_key(&id) {
                let kept = before.remove(&id);
                self.unfinished.extend(kept.is_none().then_some(id));
                self.blocks.insert(id, kept.flatten());
            }
        }
        for (id, dropped) in before {
            self.unfinished.remove(&id);
            self.block_bytes -= dropped.map_or(0, |block| block.memory_bytes());
        }
    }

    /// Takes note of `changes` to `board`, and deduces until about `work` has been spent.
    /// What is left waits for the next update. No change may be left out, even with no work.
    pub fn update(&mut self, board: &Board, changes: &Changes, mut work: usize) {
        self.news.clear();
        for id in self.blocks_that_see(changes) {
            self.unfinished.insert(id);
            self.work_on(id, |block, _| block.iter_mut().for_each(|it| it.learn(board, changes)));
            // Where the move was made comes before what was put off.
            self.advance(id, board, &mut work);
        }
        while let Some(&id) = self.unfinished.first().filter(|_| work > 0) {
            self.advance(id, board, &mut work);
        }
        self.news.sort_unstable();
    }

    /// Whether work was put off, so that an update with no changes may find more.
    pub fn is_behind(&self) -> bool {
        !self.unfinished.is_empty()
    }

    /// What the latest update found in `view`, as runs of the characters that the cells will show.
    pub fn news(&self, view: Rect, each: impl FnMut(Pos, &[u8])) {
        runs(&self.news, view, each);
    }

    /// All that has been found in `view` and is still hidden, as runs.
    pub fn known(&self, view: Rect, each: impl FnMut(Pos, &[u8])) {
        let blocks = blocks_of(self.size, view).filter_map(|id| self.blocks.get(&id)?.as_ref());
        let mut cells: Vec<_> = blocks.flat_map(|block| block.told()).collect();
        cells.sort_unstable();
        runs(&cells, view, each);
    }

    /// The memory that it takes now.
    pub fn memory_bytes(&self) -> usize {
        // A tree's nodes may be half empty.
        let entry = 2 * (size_of::<(BlockId, Option<Box<Block>>)>() + size_of::<BlockId>());
        let news = self.news.capacity() * size_of::<(Pos, u8)>();
        size_of::<Self>() + self.blocks.len() * entry + self.block_bytes + news
    }

    fn blocks_that_see(&self, changes: &Changes) -> Vec<BlockId> {
        let Some(changed) = changes.bounds() else { return Vec::new() };
        let (first, last) = corner_blocks(self.size, with_margin(self.size, changed));
        let ids = self.blocks.range(first..=last).map(|(&id, _)| id);
        ids.filter(|&(_, col)| (first.1..=last.1).contains(&col)).collect()
    }

    fn advance(&mut self, id: BlockId, board: &Board, work: &mut usize) {
        if *work == 0 {
            return;
        }
        let (area, mines) = (area_of(self.size, id), self.mines);
        self.work_on(id, |block, news| {
            if block.is_none() {
                let window = with_margin(board.size(), area);
                *block = Block::read(board, mines, area, window, work).map(Box::new);
            }
            let hidden_safe = board.size().cells() - mines - board.revealed();
            let mut tell = |pos, number| news.push((pos, Cell::Open(number).to_ascii()));
            block.iter_mut().for_each(|block| block.deduce(board, hidden_safe, work, &mut tell));
        });
        if *work > 0 {
            self.unfinished.remove(&id);
        }
    }

    /// Runs `job` on a watched block and the news, and keeps count of the block's memory.
    fn work_on(
        &mut self,
        id: BlockId,
        job: impl FnOnce(&mut Option<Box<Block>>, &mut Vec<(Pos, u8)>),
    ) {
        let Some(block) = self.blocks.get_mut(&id) else { return };
        let bytes = |block: &Option<Box<Block>>| block.as_ref().map_or(0, |it| it.memory_bytes());
        self.block_bytes -= bytes(block);
        job(block, &mut self.news);
        self.block_bytes += bytes(block);
    }
}

/// The height and width of a board's blocks.
fn block_size(board: Size) -> Size {
    let side = |side| if side <= WINDOW_SIDE { side } else { BLOCK_SIDE };
    Size::new(side(board.rows), side(board.cols))
}

fn area_of(board: Size, (row, col): BlockId) -> Rect {
    let Size { rows, cols } = block_size(board);
    let (row, col) = (row * rows, col * cols);
    Rect { row, col, rows: rows.min(board.rows - row), cols: cols.min(board.cols - col) }
}

/// The blocks at the top left and the bottom right of an area.
fn corner_blocks(board: Size, area: Rect) -> (BlockId, BlockId) {
    let Size { rows, cols } = block_size(board);
    ((area.row / rows, area.col / cols), ((area.end_row() - 1) / rows, (area.end_col() - 1) / cols))
}

fn blocks_of(board: Size, view: Rect) -> impl Iterator<Item = BlockId> {
    let corners = view.intersection(board.rect()).map(|view| corner_blocks(board, view));
    corners.into_iter().flat_map(|(first, last)| {
        (first.0..=last.0).flat_map(move |row| (first.1..=last.1).map(move |col| (row, col)))
    })
}

fn with_margin(board: Size, area: Rect) -> Rect {
    let last = Pos::new(area.end_row() - 1, area.end_col() - 1);
    board.around(area.corner(), MARGIN).hull(board.around(last, MARGIN))
}

/// Joins those of `cells` that lie in `view` into runs. They must be in reading order.
fn runs(cells: &[(Pos, u8)], view: Rect, mut each: impl FnMut(Pos, &[u8])) {
    let mut run = Vec::new();
    for row in cells.chunk_by(|(a, _), (b, _)| *b == Pos::new(a.row, a.col + 1)) {
        let mut seen = row.iter().filter(|&&(pos, _)| view.contains(pos)).peekable();
        if let Some(&&(start, _)) = seen.peek() {
            run.clear();
            run.extend(seen.map(|&(_, character)| character));
            each(start, &run);
        }
    }
}
