//! All the guards and shots of one stage, and which of them are awake.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use enemy_attacks_core::json::Severity;
use enemy_attacks_core::patrol::{Guard, Rect, Sleepers, State, View};
use godot::prelude::*;

use super::layout::{self, TileSizes};
use super::shots::Flight;
use super::tick::Tick;
use crate::nodes::brain_2d::EnemyBrain2D;
use crate::nodes::brain_2d::drive;
use crate::nodes::brain_2d::sketch::Sketch;
use crate::scene::{self, number, numbered};
use crate::sim::Stage;

/// No cell of it is borrowed while a script runs.
#[derive(Default)]
pub struct Garrison {
    roster: RefCell<Roster>,
    pub(crate) flights: RefCell<Vec<Flight>>,
    pub(crate) tile_sizes: RefCell<TileSizes>,
    told: RefCell<HashSet<String>>,
}

/// Brains and viewports go by their [`number`], which for brains is also the order of stepping.
#[derive(Default)]
struct Roster {
    awake: BTreeSet<u64>,
    /// The viewport and the box under which each sleeper is filed.
    asleep: HashMap<u64, (u64, Rect)>,
    by_viewport: HashMap<u64, Sleepers>,
}

/// What the camera of each viewport shows in this step.
#[derive(Default)]
struct Views(HashMap<u64, Option<View>>);

impl Views {
    fn of(&mut self, viewport: u64) -> Option<View> {
        *self.0.entry(viewport).or_insert_with(|| layout::view_of(&numbered(viewport)?))
    }
}

impl Garrison {
    /// Whether any guard is in the tree, or any shot in the air.
    pub fn has_members(&self) -> bool {
        let roster = self.roster.borrow();
        !(roster.awake.is_empty() && roster.asleep.is_empty() && self.flights.borrow().is_empty())
    }

    pub(crate) fn enlist(&self, brain: InstanceId) {
        self.roster.borrow_mut().awake.insert(number(brain));
    }

    pub(crate) fn discharge(&self, brain: InstanceId) {
        self.wake(brain);
        self.roster.borrow_mut().awake.remove(&number(brain));
    }

    pub(crate) fn is_asleep(&self, brain: InstanceId) -> bool {
        self.roster.borrow().asleep.contains_key(&number(brain))
    }

    pub(crate) fn wake(&self, brain: InstanceId) {
        let (mut roster, brain) = (self.roster.borrow_mut(), number(brain));
        if let Some((viewport, bounds)) = roster.asleep.remove(&brain) {
            roster.by_viewport.entry(viewport).or_default().remove(brain, bounds);
            roster.awake.insert(brain);
        }
    }

    /// Logs a problem, unless another guard has had the same.
    pub(crate) fn tell(&self, brain: &Gd<EnemyBrain2D>, severity: Severity, problem: String) {
        if !brain.is_instance_valid() || !self.told.borrow_mut().insert(problem.clone()) {
            return;
        }
        let path = scene::describe(brain);
        match severity {
            Severity::Error => godot_error!("{path}: {problem}"),
            Severity::Warning => godot_warn!("{path}: {problem}"),
        }
    }

    /// Moves every shot and every waking guard on by `seconds`.
    pub fn step(&self, stage: &Stage, seconds: f64) {
        let mut views = Views::default();
        let awake = self.wake_those_near(&mut views);
        if awake.is_empty() && self.flights.borrow().is_empty() {
            return;
        }
        self.tile_sizes.take();
        let mut tick = Tick::new(Some(stage));

        let mut flights = self.flights.take();
        flights.retain_mut(|flight| flight.fly(seconds, stage, &mut tick));
        self.flights.borrow_mut().append(&mut flights);

        if tick.max_attackers > 0 {
            awake.iter().for_each(|&brain| count_attacker(brain, &mut tick));
        }
        for id in awake {
            let may_run = |brain: &Gd<EnemyBrain2D>| brain.is_inside_tree() && brain.can_process();
            let Some(brain) = numbered(id).filter(may_run) else { continue };
            let attacked = attacked_by(id);
            drive::step(&brain, seconds, &mut tick);
            if tick.max_attackers > 0 {
                if let Some(count) = attacked.and_then(|target| tick.attackers.get_mut(&target)) {
                    *count = count.saturating_sub(1);
                }
                count_attacker(id, &mut tick);
            }
            self.sleep_if_far(&brain, &mut views);
        }
    }

    /// Returns all who are then awake.
    fn wake_those_near(&self, views: &mut Views) -> Vec<u64> {
        let Roster { awake, asleep, by_viewport } = &mut *self.roster.borrow_mut();
        by_viewport.retain(|&viewport, sleepers| {
            let view = views.of(viewport);
            for brain in sleepers.wake(view) {
                asleep.remove(&brain);
                awake.insert(brain);
            }
            view.is_some()
        });
        awake.iter().copied().collect()
    }

    fn sleep_if_far(&self, brain: &Gd<EnemyBrain2D>, views: &mut Views) -> Option<()> {
        let (bounds, at_rest) =
            drive::with_binding(brain, |it| (it.guard.bounds(), it.guard.can_sleep()))?;
        let viewport = number(brain.get_viewport()?.instance_id());
        let may_sleep = views.of(viewport)?.is_far(bounds) && at_rest && brain.bind().can_sleep;
        if !may_sleep || drive::with_binding(brain, |it| it.body.is_riding())? {
            return None;
        }
        let id = number(brain.instance_id());
        Sketch::of(brain)?.bind_mut().watch();
        let mut roster = self.roster.borrow_mut();
        if roster.awake.remove(&id) {
            roster.asleep.insert(id, (viewport, bounds));
            roster.by_viewport.entry(viewport).or_default().insert(id, bounds);
        }
        Some(())
    }
}

fn attacked_by(brain: u64) -> Option<u64> {
    let brain = numbered::<EnemyBrain2D>(brain)?;
    let brain = brain.bind();
    brain.guard().filter(|guard| guard.state() == State::Attack).and_then(Guard::target)
}

fn count_attacker(brain: u64, tick: &mut Tick) {
    if let Some(target) = attacked_by(brain) {
        *tick.attackers.entry(target).or_default() += 1;
    }
}
