//! The circuit of a pattern that repeats in a box.
//!
//! The generation after the last phase has the variables of the first phase, moved. Cells that a symmetry maps onto each
//! other share one variable. Variables are numbered, and so guessed, in lines across the box's shorter side, and
//! each line from its middle outwards.

use super::backtrack::PopulationLimit;
use super::circuit::{Circuit, DEAD, Variable};
use super::dead_ends::Requirement;
use super::{FindError, PeriodicQuery, Place, is_within, places};
use crate::isometry::Isometry;
use crate::{Marking, Pattern, Point, Rule};

const UNNUMBERED: Variable = Variable::MAX;

/// A symmetry of the pattern in space and time.
#[derive(Clone, Copy)]
pub(super) struct Map {
    pub isometry: Isometry,
    pub offset: Place,
    pub delay: i64,
}

/// The variables of the cells in the box, in every phase.
pub(super) struct Phases {
    pub size: Place,
    pub period: i64,
    pub shift: Place,
    maps: Vec<Map>,
    /// By phase, row and column.
    variables: Vec<Variable>,
    count: u32,
    /// The step from one line to the next.
    direction: Place,
    /// The first variable of each line.
    pub line_starts: Vec<Variable>,
}

impl Phases {
    pub fn new(query: &PeriodicQuery, maps: Vec<Map>) -> Self {
        let (size, period) = ((query.size.0.into(), query.size.1.into()), query.period.into());
        let variables = vec![UNNUMBERED; (size.0 * size.1 * period) as usize];
        let direction = Self::direction(size, query.shift, &maps);
        let mut phases =
            Self { size, period, shift: query.shift, maps, variables, count: 1, direction, line_starts: Vec::new() };
        let mut order: Vec<_> = places(size, 0).flat_map(|place| (0..period).map(move |time| (place, time))).collect();
        let along = |(x, y): Place| x * direction.0 + y * direction.1;
        // The lines travel with a spaceship, so that a line's cells in all phases are neighbours.
        let line = |&(place, time): &(Place, i64)| along(place) + (-time * along(query.shift)).div_euclid(period);
        let off_middle = |(x, y): Place| if direction.0 == 0 { 2 * x + 1 - size.0 } else { 2 * y + 1 - size.1 }.abs();
        order.sort_by_key(|cell| (line(cell), off_middle(cell.0), -cell.1));
        for cells in order.chunk_by(|a, b| line(a) == line(b)) {
            phases.line_starts.push(phases.count);
            cells.iter().for_each(|&(place, time)| phases.number(place, time));
        }
        phases
    }

    /// Gives a cell and its images the next variable, unless they have one. They are dead if one lies outside the box.
    fn number(&mut self, place: Place, time: i64) {
        if self.variable(place, time) == UNNUMBERED {
            let images: Vec<_> =
                self.images(place, time).into_iter().map(|(place, time)| self.index(place, time)).collect();
            let variable = if images.contains(&None) { DEAD } else { self.count };
            self.count += u32::from(variable != DEAD);
            images.into_iter().flatten().for_each(|index| self.variables[index] = variable);
        }
    }

    /// Short lines meet their conflicts sooner, and so does a spaceship's front.
    pub fn direction(size: Place, shift: Place, maps: &[Map]) -> Place {
        let halves = |mirror: Isometry| 1 + i64::from(maps.iter().any(|map| map.isometry == mirror));
        let (row, column) = (size.0 / halves(Isometry::LEFT_RIGHT), size.1 / halves(Isometry::TOP_BOTTOM));
        let backwards = |shift: i64| if shift > 0 { -1 } else { 1 };
        if column < row || (column == row && shift.0.abs() > shift.1.abs()) {
            (backwards(shift.0), 0)
        } else {
            (0, backwards(shift.1))
        }
    }

    /// The same cell in a generation from 0 to the period.
    fn wrapped(&self, (x, y): Place, time: i64) -> (Place, i64) {
        let laps = time.div_euclid(self.period);
        ((x - laps * self.shift.0, y - laps * self.shift.1), time.rem_euclid(self.period))
    }

    fn index(&self, place: Place, time: i64) -> Option<usize> {
        let ((x, y), time) = self.wrapped(place, time);
        is_within((x, y), self.size, 0).then(|| ((time * self.size.1 + y) * self.size.0 + x) as usize)
    }

    pub fn variable(&self, place: Place, time: i64) -> Variable {
        self.index(place, time).map_or(DEAD, |index| self.variables[index])
    }

    /// The cell itself, and all that the symmetries make equal to it.
    fn images(&self, place: Place, time: i64) -> Vec<(Place, i64)> {
        /// The largest group is D8, with a glide reflection.
        const MAX_IMAGES: usize = 16;
        let (mut images, mut done) = (vec![(place, time)], 0);
        while let Some(&(place, time)) = images.get(done).filter(|_| done < MAX_IMAGES) {
            for map in &self.maps {
                let (x, y) = map.isometry.in_box(place, self.size);
                let image = self.wrapped((x + map.offset.0, y + map.offset.1), time + map.delay);
                if !images.contains(&image) {
                    images.push(image);
                }
            }
            done += 1;
        }
        images
    }

    pub fn circuit(&self, rule: &Rule, kept: &[Isometry], template: Option<&Pattern>) -> Result<Circuit, FindError> {
        let (mut circuit, layout) = (Circuit::new(self.count, rule), |place, time| self.variable(place, time));
        let is_rule_symmetric = self.maps.iter().all(|map| kept.contains(&map.isometry) && map.delay == 0);
        for time in 0..self.period {
            for place in places(self.size, 1) {
                // A cell's images then have the same gate.
                if !is_rule_symmetric || self.images(place, time).iter().all(|image| image.0 >= place) {
                    circuit.add_step(&layout, place, time);
                }
            }
        }
        for (x, y) in places(self.size, 0) {
            // A spaceship's first phase, moved, must be within reach of its last phase.
            if !is_within((x + self.shift.0, y + self.shift.1), self.size, 1) {
                circuit.fixed.push((layout((x, y), 0), false));
            }
            // The dying cells of the first phase were alive before it, and must be in the box too.
            for time in -circuit.dying..0 {
                let laps = time.div_euclid(self.period);
                let place = (x + laps * self.shift.0, y + laps * self.shift.1);
                if !is_within(place, self.size, 0) {
                    circuit.fixed.push((layout(place, time), false));
                }
            }
        }
        match template {
            Some(template) => self.apply_template(&mut circuit, template)?,
            None => self.require_edges(&mut circuit),
        }
        circuit.require_any(places(self.size, 0).map(|place| layout(place, 0)).collect());
        Ok(circuit)
    }

    /// Requires the pattern to touch the box's first line and one edge beside it, as far as its symmetry lets it slide
    /// there. Otherwise the search would meet every pattern, and every failure, at each place in the box.
    fn require_edges(&self, circuit: &mut Circuit) {
        let can_slide = |direction: &Place| self.maps.iter().all(|map| map.isometry.of(*direction) == *direction);
        let across = (self.direction.1.abs(), self.direction.0.abs());
        let directions = [self.direction, across, (1, 1), (1, -1)].into_iter().filter(can_slide).take(2);
        for (number, (dx, dy)) in directions.enumerate() {
            let edge = places(self.size, 0).filter(|&(x, y)| !is_within((x - dx, y - dy), self.size, 0));
            // An oscillator can also start at the phase that touches the first edge.
            let times = if self.shift == (0, 0) && number == 0 { 0..1 } else { -circuit.dying..self.period };
            let cells = edge.flat_map(|place| times.clone().map(move |time| self.variable(place, time)));
            circuit.require_any(cells.collect());
        }
    }

    fn apply_template(&self, circuit: &mut Circuit, template: &Pattern) -> Result<(), FindError> {
        let Some(bounds) = template.bounds() else { return Ok(()) };
        let size = Point::new(bounds.width(), bounds.height()).to_i64();
        let size = size.filter(|size| size.0 <= self.size.0 && size.1 <= self.size.1);
        let size = size.ok_or(FindError::Query("the template is larger than the box"))?;
        let layout = |place, time| self.variable(place, time);
        for (x, y) in places(size, 0) {
            let state = template.state_at(&(bounds.top_left() + &Point::new(x, y)));
            let place = (x + (self.size.0 - size.0) / 2, y + (self.size.1 - size.1) / 2);
            let phases = match state {
                Marking::ENVELOPE => 0,
                0 | 1 => 1,
                _ => self.period,
            };
            circuit.fixed.extend((0..phases).map(|time| (layout(place, time), state % 2 == 1)));
        }
        Ok(())
    }

    pub fn population_limit(&self, max: Option<u32>) -> PopulationLimit {
        let mut phases_of = vec![Vec::new(); max.map_or(0, |_| self.count as usize)];
        for (phase, variables) in (0..).zip(self.variables.chunks((self.size.0 * self.size.1) as usize)) {
            variables
                .iter()
                .for_each(|&variable| phases_of.get_mut(variable as usize).into_iter().for_each(|of| of.push(phase)));
        }
        PopulationLimit { max: max.unwrap_or(u32::MAX), phases: self.period as usize, phases_of }
    }

    /// For each shorter period that the pattern could have, the pairs of variables that would then be equal.
    pub fn shorter_periods(&self, dying: i64) -> Vec<Requirement> {
        let (dx, dy) = self.shift;
        let is_prime = |&number: &i64| (2..number).all(|divisor| number % divisor != 0);
        let divides_all = |parts: &i64| [self.period, dx, dy].iter().all(|number| number % parts == 0);
        let pairs = |parts: i64| {
            let moved = |(x, y): Place, sign: i64| (x + sign * dx / parts, y + sign * dy / parts);
            let mut pairs = Vec::new();
            for (place, time) in places(self.size, 0).flat_map(|place| (-dying..=0).map(move |time| (place, time))) {
                let later = time + self.period / parts;
                pairs.push((self.variable(place, time), self.variable(moved(place, 1), later)));
                pairs.push((self.variable(moved(place, -1), time), self.variable(place, later)));
            }
            pairs.sort_unstable();
            pairs.dedup();
            pairs
        };
        (2..=self.period).filter(divides_all).filter(is_prime).map(pairs).collect()
    }
}
