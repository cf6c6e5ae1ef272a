//! A guide: its setups, when to build each, and perhaps the solutions to learn.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_geometry::Grid;
use tetris_notation::counted;
use tetris_search::GaveUp;
use tetris_study::{Guide, GuidedSetup, Lesson, Rate};

use super::Sheet;
use super::setups::Captions;
use crate::json::Moves;
use crate::print::{Exhibit, Gallery};

pub(crate) struct GuideSheet {
    pub(crate) guide: Guide,
    /// For each setup, if they are to be drawn under it.
    pub(crate) lessons: Option<Vec<Vec<Lesson>>>,
}

#[derive(Serialize)]
struct Json<'a> {
    solvable: u64,
    total: u64,
    setups: Vec<SetupJson<'a>>,
    lower_bound: usize,
}

#[derive(Serialize)]
struct SetupJson<'a> {
    rows: &'a Grid,
    moves: Moves,
    pattern: &'a str,
    solvable: u64,
    queues: u64,
    running: u64,
}

impl GuideSheet {
    /// The queues that clear by a setup, or by one before it.
    fn running(&self, index: usize) -> Rate {
        let count = self.guide.setups[..=index].iter().map(|setup| setup.solvable.count).sum();
        Rate { count, ..self.guide.solvable }
    }

    fn exhibit(&self, index: usize) -> Exhibit {
        let GuidedSetup { diagram, tiles, moves, pattern, solvable, .. } =
            &self.guide.setups[index];
        let of_all = |count| Rate { count, ..self.guide.solvable };
        let [build, clear, so_far] =
            [of_all(solvable.total), *solvable, self.running(index)].map(Rate::percent);
        let caption = format!(
            "{}. {build:.2}% build it, then {clear:.2}% clear; {so_far:.2}% so far",
            index + 1
        );
        Exhibit {
            moves: moves.clone(),
            pattern: Some(pattern.clone()),
            ..Exhibit::new(diagram.clone(), tiles, Some(of_all(solvable.count)), caption)
        }
    }
}

impl Sheet for GuideSheet {
    fn len(&self) -> usize {
        self.guide.setups.len()
    }

    fn gave_up(&self) -> Option<GaveUp> {
        self.guide.gave_up
    }

    fn draw(&self, index: usize, gallery: &mut Gallery) {
        let setup = self.exhibit(index);
        let Some(lessons) = self.lessons.as_ref().map(|all| &all[index]) else {
            return gallery.add(setup);
        };
        let caption = format!("Build this, and learn {}", counted(lessons.len(), "solution"));
        gallery.add(Exhibit { heading: Some(setup.caption.clone()), caption, ..setup });
        for Lesson { diagram, tiles, rate, running, .. } in lessons {
            let caption = format!("{:.2}%, {:.2}% so far", rate.percent(), running.percent());
            gallery.add(Exhibit::new(diagram.clone(), tiles, Some(*rate), caption));
        }
    }

    fn json(&self) -> impl Serialize {
        let Guide { setups, solvable, lower_bound, .. } = &self.guide;
        let setups = setups.iter().enumerate().map(|(index, setup)| SetupJson {
            rows: &setup.diagram,
            moves: Moves(setup.moves.clone()),
            pattern: &setup.pattern,
            solvable: setup.solvable.count,
            queues: setup.solvable.total,
            running: self.running(index).count,
        });
        Json {
            solvable: solvable.count,
            total: solvable.total,
            setups: setups.collect(),
            lower_bound: *lower_bound,
        }
    }

    fn captions(&self) -> impl Serialize {
        Captions::new(self, (0..self.len()).map(|index| self.exhibit(index)))
    }
}

impl Display for GuideSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.guide.solvable, counted(self.len(), "setup"))?;
        self.guide.gave_up.map_or(Ok(()), |why| write!(f, " so far, not proved the best: {why}"))
    }
}
