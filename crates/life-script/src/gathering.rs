//! The fast path for a series of `setcell` calls.
//!
//! After one `setcell` has run as an ordinary command, the next ones are only checked against the rule's limits and
//! added to a list. Any other command first sets the listed cells, all at once.

use life_core::Pattern;
use life_explorer::Call;
use life_explorer::editing::Edit;

use crate::cell_list::CellList;
use crate::session::Session;

#[derive(Default)]
pub(crate) struct Gathered {
    /// The least and the greatest x, y and state. `None` while `setcell` must run as an ordinary command.
    pub limits: Option<[[i64; 2]; 3]>,
    cells: Vec<[i64; 3]>,
}

impl Session {
    /// The most cells that are gathered before they are set.
    pub(crate) const MOST_GATHERED: usize = 1 << 16;

    /// Adds the arguments of a `setcell` to the list. Returns false if that is not possible, and the caller must then
    /// run `setcell` as an ordinary command.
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

    /// Sets the gathered cells. Errors are ignored, because the cells were checked against the limits and so none can
    /// occur.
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
