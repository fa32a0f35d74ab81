//! The textbook algorithms, which the board's own are tested and timed against.

use std::collections::VecDeque;

/// A row and a column.
pub type At = (usize, usize);

/// A board as the protocol's characters, with every mine written in.
#[derive(Clone)]
pub struct PlainBoard {
    rows: usize,
    cols: usize,
    pub cells: Vec<u8>,
}

impl PlainBoard {
    pub fn new(rows: usize, cols: usize, mines: impl IntoIterator<Item = At>) -> Self {
        let mut cells = vec![b'E'; rows * cols];
        for (row, col) in mines {
            cells[row * cols + col] = b'M';
        }
        Self { rows, cols, cells }
    }

    /// The cell and its neighbours.
    fn around(&self, (row, col): At) -> impl Iterator<Item = At> + use<> {
        let cols = col.saturating_sub(1)..self.cols.min(col + 2);
        (row.saturating_sub(1)..self.rows.min(row + 2))
            .flat_map(move |row| cols.clone().map(move |col| (row, col)))
    }

    fn is_mine(&self, (row, col): At) -> bool {
        matches!(self.cells[row * self.cols + col], b'M' | b'X')
    }

    /// LeetCode 529, by a breadth-first search over a queue of cells.
    pub fn click(&mut self, (row, col): At) {
        let clicked = &mut self.cells[row * self.cols + col];
        match *clicked {
            b'M' => return *clicked = b'X',
            b'E' => *clicked = b'B',
            _ => return,
        }
        let mut queue = VecDeque::from([(row, col)]);
        while let Some(at) = queue.pop_front() {
            let mines = self.around(at).filter(|&other| self.is_mine(other)).count() as u8;
            if mines > 0 {
                self.cells[at.0 * self.cols + at.1] = b'0' + mines;
                continue;
            }
            self.around(at).for_each(|(row, col)| {
                let cell = &mut self.cells[row * self.cols + col];
                if *cell == b'E' {
                    *cell = b'B';
                    queue.push_back((row, col));
                }
            });
        }
    }

    /// LeetCode 764, by four tables of arm lengths: the order of the plus centred on each cell.
    pub fn plus_orders(&self) -> Vec<u32> {
        let Self { rows, cols, ref cells } = *self;
        let [mut left, mut up, mut right, mut down] = [(); 4].map(|()| vec![0u32; cells.len()]);
        for row in 0..rows {
            for col in (0..cols).filter(|&col| !self.is_mine((row, col))) {
                let at = row * cols + col;
                left[at] = 1 + if col > 0 { left[at - 1] } else { 0 };
                up[at] = 1 + if row > 0 { up[at - cols] } else { 0 };
            }
        }
        for row in (0..rows).rev() {
            for col in (0..cols).rev().filter(|&col| !self.is_mine((row, col))) {
                let at = row * cols + col;
                right[at] = 1 + if col + 1 < cols { right[at + 1] } else { 0 };
                down[at] = 1 + if row + 1 < rows { down[at + cols] } else { 0 };
                left[at] = left[at].min(up[at]).min(right[at]).min(down[at]);
            }
        }
        left
    }
}
