//! The quick way for a run of `setcell` calls.
//!
//! After one `setcell` has gone the usual way, the next ones are only checked against the rule's limits and listed. Any
//! other command first sets the listed cells, all at once.

use life_core::Pattern;
use life_explorer::Call;
use life_explorer::editing::Edit;

use crate::cell_list::CellList;
use crate::session::Session;

#[derive(Default)]
pub(crate) struct Gathered {
    /// The least and the greatest x, y and state. `None` while `setcell` must go the usual way.
    pub limits: Option<[[i64; 2]; 3]>,
    cells: Vec<[i64; 3]>,
}

impl Session {
    /// So many cells are set at once.
    pub(crate) const MOST_GATHERED: usize = 1 << 16;

    /// Takes the arguments of `setcell`. If the answer is false, the command must be called in the usual way.
    #[inline]
    pub fn gather(&mut self, cell: [i64; 3]) -> bool {
        let Gathered { limits: Some(limits), cells } = &mut self.gathered else { return false };
        let is_within = limits.iter().zip(cell).all(|(&[least, most], number)| (least..=most).contains(&number));
        let is_taken = is_within && cells.len() < Self::MOST_GATHERED;
        if is_taken {
            cells.push(cell);
        }
        is_taken
    }

    pub(crate) fn start_gathering(&mut self) {
        let along =
            |side: Option<u32>| side.map(i64::from).map_or([i64::MIN, i64::MAX], |side| [-(side / 2), (side - 1) / 2]);
        let (grid, states) = (self.rule().grid(), i64::from(self.rule().states()));
        let [across, down] = [grid.and_then(|grid| grid.width()), grid.and_then(|grid| grid.height())].map(along);
        self.gathered.limits = Some([across, down, [0, states - 1]]);
    }

    /// The cells are within the limits, so nothing here can fail.
    pub(crate) fn set_gathered_cells(&mut self) {
        /// For fewer cells, an edit of the pattern costs more than single calls.
        const WORTH_AN_EDIT: usize = 500;

        self.gathered.limits = None;
        let cells = std::mem::take(&mut self.gathered.cells);
        if cells.len() < WORTH_AN_EDIT {
            cells.into_iter().for_each(|[x, y, state]| drop(self.apply(Call::SetCell(x, y, state as u8))));
            return;
        }
        let places = Pattern::from_cells(cells.iter().map(|&[x, y, _]| (x, y)));
        let states = if places.population() == cells.len().into() {
            Pattern::from_states(cells.iter().filter(|cell| cell[2] != 0).map(|&[x, y, state]| (x, y, state as u8)))
        } else {
            CellList { cells, has_states: true }.pattern(self.rule()).unwrap_or_default()
        };
        self.apply(Call::Edit(Edit::new("", places, states))).ok();
    }
}
