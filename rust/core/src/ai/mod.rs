//! What an enemy decides: whom to fight, where to walk, and which move to start.

mod activities;
mod answers;
mod errands;
mod explanation;
mod footwork;
mod frame;
mod gate;
mod gems;
mod grabs;
mod harm;
mod height;
mod lookout;
mod orders;
mod performing;
mod phases;
mod puppet;
mod reach;
mod record;
mod rules;
mod saving;
mod senses;
mod steering;
mod touch;

use glam::DVec2;
use serde::{Deserialize, Serialize};

pub use errands::Errand;
pub use explanation::{AttackReason, Explanation};
pub use frame::Frame;
pub use gate::Turn;
pub use puppet::Puppet;
use record::Record;
pub use saving::SavedMind;
use senses::Senses;
use steering::Steering;

use crate::attack::TargetId;
use crate::combat::{EnemyId, Foes, State};
use crate::controls::Controls;
use crate::ground::Terrain;
use crate::kit::{Goal, Kit, Motion, MoveId, Plan, Step};
use crate::motor::{Build, Jostle, Sight};
use crate::moves::{Fighter, Happening, Run, World};
use crate::stored::{endless, rare};
use crate::table::{Reaction, Style};

/// Only a table full of zero durations gets through this many slices without an event.
const MOST_SLICES: u32 = 64;

/// What an enemy does when no move says otherwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Activity {
    #[default]
    Dormant,
    /// Wandering along its heading, or pausing if that is zero.
    Stroll,
    /// Disguised or slumbering.
    Lurk,
    /// The game's own code leads.
    Led,
    Chase,
    /// Resting after an attack.
    Loaf,
    /// Nothing but the move that it is in.
    Busy(State),
    Dead,
    Patrol,
    Search,
    /// Going back to its post.
    Return,
}

/// What an enemy has in mind.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Mind {
    /// Steps leave it out.
    #[serde(skip)]
    pub is_asleep: bool,
    activity: Activity,
    /// When the activity runs out.
    #[serde(with = "endless")]
    until: f64,
    #[serde(with = "rare")]
    heading: DVec2,
    /// A new activity or step gets to decide before any time passes in it.
    #[serde(skip)]
    is_fresh: bool,
    run: Option<Run>,
    /// The run began before a reload.
    #[serde(skip)]
    run_is_of_former_kit: bool,
    /// Its boss phase, and the one in which the run began.
    phase: u8,
    run_phase: u8,
    record: Option<Box<Record>>,
    last_move: Option<MoveId>,
    /// The step of its berserk move to go on from.
    berserk: Option<u8>,
    /// It has once begun an attack out of reach of a target who stood still.
    has_fallen_short: bool,
    /// The attack that it has drawn and must come nearer for, and when it gives that up.
    closes_in_for: Option<(u16, f32)>,
    senses: Senses,
    steering: Steering,
    turn: Turn,
}

impl Activity {
    fn state(self) -> State {
        match self {
            Activity::Dormant | Activity::Stroll | Activity::Lurk | Activity::Led => State::Idle,
            Activity::Patrol | Activity::Search | Activity::Return => State::Idle,
            Activity::Chase => State::Chasing,
            Activity::Loaf => State::Loafing,
            Activity::Busy(state) => state,
            Activity::Dead => State::Dead,
        }
    }
}

impl Mind {
    pub fn state(&self) -> State {
        self.activity.state()
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// The kit of the move that it is in, for an enemy that has these two.
    pub fn run_kit<'k>(&self, kit: &'k Kit, former_kit: &'k Kit) -> &'k Kit {
        if self.run_is_of_former_kit { former_kit } else { kit }.in_phase(self.run_phase)
    }

    pub fn phase(&self) -> u8 {
        self.phase
    }

    /// The phase that the game is told of.
    pub fn shown_phase(&self) -> u8 {
        self.record.as_ref().and_then(|record| record.interlude).unwrap_or(self.phase)
    }

    pub fn is_decoy(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.is_decoy)
    }

    pub fn held(&self) -> Option<TargetId> {
        Some(self.record.as_ref()?.grab?.target)
    }

    pub fn attack(&self) -> Option<&Run> {
        self.run().filter(|run| run.is_attack())
    }

    /// Whom it is after. An idle enemy that leads itself is after no one.
    pub fn target(&self) -> Option<TargetId> {
        let is_engaged = match self.state() {
            State::Idle => self.activity == Activity::Led,
            state => state != State::Dead,
        };
        self.senses.target().filter(|_| is_engaged)
    }

    pub fn foes(&self, controls: &Controls, me: &Fighter) -> Foes {
        let quarry = controls.quarry;
        Foes {
            group: quarry.group,
            assigned: self.senses.singled_out().or(quarry.assigned),
            itself: quarry.itself.unwrap_or(me.row),
            factions: controls.hostile_to,
        }
    }

    pub fn is_dormant(&self) -> bool {
        self.activity == Activity::Dormant
    }

    pub fn has_finished_dying(&self) -> bool {
        self.activity == Activity::Dead
    }

    pub fn is_berserk(&self) -> bool {
        self.berserk.is_some() && self.state() != State::Dead
    }

    /// Whether it could be left unstepped with nothing half done.
    pub fn is_at_rest(&self) -> bool {
        match self.activity {
            Activity::Dormant => self.until.is_infinite(),
            Activity::Stroll
            | Activity::Patrol
            | Activity::Lurk
            | Activity::Led
            | Activity::Dead => true,
            _ => false,
        }
    }

    /// Whether others may ease it aside, in the `step` of any move that it is in.
    pub fn can_be_jostled(&self, step: Option<&Step>) -> bool {
        match step.map(|step| step.motion) {
            None => {
                matches!(self.activity, Activity::Chase | Activity::Loaf) || self.is_listening()
            }
            Some(Motion::Steer(goal)) => !matches!(goal, Goal::Approach { .. } | Goal::Home { .. }),
            Some(_) => false,
        }
    }

    /// Whether its body is there to be met, in the `step` of any move that it is in.
    pub fn is_solid(&self, step: Option<&Step>) -> bool {
        !self.is_dormant()
            && self.state() != State::Dead
            && !step.is_some_and(|step| step.takes_no_room)
            && self.run().is_none_or(|run| run.travel().style() != Some(Style::Burrow))
    }

    /// Its own seconds for each second of the fight.
    pub fn pace_of_time(&self, controls: &Controls) -> f64 {
        match self.state() {
            _ if !controls.running => 0.0,
            State::Dead => 1.0,
            _ => controls.time_scale,
        }
    }

    /// Sets the radians round its target to where it should wait for a turn.
    pub fn set_waiting_place(&mut self, radians: f32) {
        self.steering.set_waiting_place(radians);
    }

    fn forget_foe(&mut self) {
        self.record.iter_mut().for_each(|record| record.lookout.forget());
    }

    fn record_mut(&mut self) -> &mut Record {
        self.record.get_or_insert_default()
    }
}

/// One enemy and its fight, for as long as it acts or is acted on.
pub struct Agent<'a> {
    pub id: EnemyId,
    pub root_kit: &'a Kit,
    /// That of its boss phase.
    pub kit: &'a Kit,
    /// Its kit before the last reload that came in the middle of a move.
    pub former_kit: &'a Kit,
    pub controls: &'a Controls,
    pub me: &'a mut Fighter,
    pub mind: &'a mut Mind,
    pub world: &'a mut World,
}

impl<'a> Agent<'a> {
    pub fn begin_step(&mut self, terrain: &mut dyn Terrain, seconds: f64) {
        let seconds = seconds * self.mind.pace_of_time(self.controls);
        self.me.clock.allow(seconds);
        self.mind.is_fresh = false;
        if !self.controls.running || self.mind.is_dormant() {
            return;
        }
        self.pick_target();
        self.keep_lookout(terrain);
        self.time_phase(seconds);
        self.count_for_reactions(Reaction::SECONDS, seconds);
        self.tend_gems();
        if self
            .mind
            .record
            .as_ref()
            .and_then(|it| it.decoys_until)
            .is_some_and(|it| self.me.clock.has_passed(it))
        {
            self.dismiss_decoys();
        }
        if self.mind.run().is_none_or(|run| run.travel().style().is_none()) {
            self.me.motor.land(seconds);
        }
        if self.controls.autonomous {
            self.keep_height(terrain, seconds);
        }
        if let Some(plan) = self.kit.touch().filter(|_| seconds > 0.0) {
            self.hurt_by_touch(plan, terrain);
        }
    }

    /// Spends its budget. True if it stopped early, so that an event can be handled.
    pub fn run(&mut self, terrain: &mut dyn Terrain) -> bool {
        let told = self.world.news();
        for _ in 0..MOST_SLICES {
            if self.mind.pace_of_time(self.controls) == 0.0 {
                break;
            }
            self.answer_if_free();
            if self.world.news() > told {
                return true;
            }
            let is_fresh = std::mem::take(&mut self.mind.is_fresh);
            let seconds = if is_fresh { 0.0 } else { self.me.clock.budget() };
            match self.mind.run {
                Some(_) => self.perform(terrain, seconds),
                None => self.carry_on(terrain, seconds),
            }
            self.mind_grab(terrain);
            if self.world.news() > told {
                return true;
            }
            if !self.mind.is_fresh && !self.me.clock.has_time() {
                break;
            }
        }
        self.me.clock.allow(0.0);
        false
    }

    /// Takes up `activity` for at most `seconds`.
    fn begin(&mut self, activity: Activity, seconds: f64) {
        self.mind.until = self.now() + seconds;
        self.take_up(activity);
    }

    /// Drops any move that it is in, and tells of a change of state.
    fn take_up(&mut self, activity: Activity) {
        self.drop_run();
        if !matches!(activity, Activity::Busy(_)) {
            self.show_interlude(None);
        }
        // These have no use for it, and a save is the smaller.
        if matches!(activity, Activity::Chase | Activity::Busy(State::Attacking)) {
            self.mind.heading = DVec2::ZERO;
        }
        self.note_leaving_post(activity);
        let from = self.state();
        (self.mind.activity, self.mind.is_fresh) = (activity, true);
        self.mind.steering.interrupt();

        self.begin_afresh();
        if from != self.state() {
            self.tell(Happening::StateChanged(from, self.state()));
        }
    }

    /// Forgets how the last activity or step was moving it.
    fn begin_afresh(&mut self) {
        self.me.motor.forget_intent();
        if !self.mind.can_be_jostled(self.step()) || self.kit.is_rooted() {
            self.me.motor.set_jostle(Jostle::default());
        }
    }

    fn build(&self) -> Build<'a> {
        Build { kit: self.kit, controls: self.controls }
    }

    /// The kit of the move that it is in.
    fn run_kit(&self) -> &'a Kit {
        self.mind.run_kit(self.root_kit, self.former_kit)
    }

    /// The row of the table that it is in.
    fn row(&self) -> Option<&'a Plan> {
        Some(self.run_kit().plan_of(self.mind.run()?.id())?)
    }

    /// Whether it is in a row that is no attack, or in an interlude. Hits do not shake it out of those.
    fn is_in_routine(&self) -> bool {
        self.row().is_some_and(|plan| !plan.attack().is_attack() || plan.interlude().is_some())
    }

    fn step(&self) -> Option<&'a Step> {
        Some(self.mind.run()?.step(self.run_kit()))
    }

    fn sight(&self) -> Option<Sight> {
        let target = self.world.targets.figure(self.mind.senses.target()?)?;
        Some(self.me.motor.sight(self.build(), &target))
    }

    fn state(&self) -> State {
        self.mind.state()
    }

    fn now(&self) -> f64 {
        self.me.clock.now()
    }

    fn tell(&mut self, what: Happening) {
        self.world.tell(self.id, what);
    }
}
