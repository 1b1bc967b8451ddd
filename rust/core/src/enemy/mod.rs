//! One enemy of a [`Fight`](crate::fight::Fight), as a game reads it.

mod saving;
mod spawn;
mod upkeep;

use std::sync::Arc;

use glam::{DVec2, DVec3};

pub use crate::ai::Errand;
pub use crate::combat::State;
pub use crate::controls::Controls;
pub use crate::moves::Footprint;
pub(crate) use saving::SavedEnemy;
pub use spawn::Spawn;

use crate::ai::Mind;
use crate::attack::{Phase, Playhead, TargetId};
use crate::kit::{Cue, Kit, Plan, Step, WindUp};
use crate::moves::{Fighter, Run};
use crate::table::{Fsm, Guard};
use crate::{Difficulty, HitArc, Mark};

/// One enemy. Read it here, and change it through its [`Fight`](crate::fight::Fight).
#[derive(Debug, Clone)]
pub struct Enemy {
    // What it is. Nothing in a fight changes these.
    kit: Arc<Kit>,
    former_kit: Option<Arc<Kit>>,
    controls: Controls,
    // Its state: plain values, which name moves, targets and enemies only by id.
    fighter: Fighter,
    mind: Mind,
}

impl Enemy {
    /// Its stats, table entry and rig.
    pub fn kit(&self) -> &Arc<Kit> {
        &self.kit
    }

    /// What the game has set on it.
    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// Which of the six states it is in.
    pub fn state(&self) -> State {
        self.mind.state()
    }

    /// Its own row among the fight's targets. Put that in a group to have others fight it.
    pub fn as_target(&self) -> TargetId {
        self.fighter.row
    }

    /// Whom it is after. An idle enemy that leads itself is after no one.
    pub fn target(&self) -> Option<TargetId> {
        self.mind.target()
    }

    /// The distance at which it notices a target, on `difficulty`.
    pub fn notice_range(&self, difficulty: Difficulty) -> f64 {
        self.kit.in_phase(self.mind.phase()).notice_range(difficulty)
    }

    /// The distance at which it sees now, if it has `senses`, and the degrees to either side.
    pub fn sight(&self, difficulty: Difficulty) -> Option<HitArc> {
        let (kit, is_roused) = (self.kit.in_phase(self.mind.phase()), self.state() != State::Idle);
        let cone = kit.entry().traits.senses.as_ref()?.sight_angle_deg;
        let half_angle_deg = if is_roused { 180.0 } else { cone };
        Some(HitArc { reach: kit.sight_range(difficulty, is_roused), half_angle_deg })
    }

    /// What it is about while it is idle.
    pub fn errand(&self) -> Option<Errand> {
        self.mind.errand()
    }

    /// Where its errand takes it, or where it last knew a target that it has lost sight of to be.
    pub fn destination(&self) -> Option<DVec3> {
        self.mind.destination(self.post())
    }

    /// The points that it patrols along.
    pub fn route(&self) -> &[DVec3] {
        self.mind.route()
    }

    /// Where it was put.
    pub fn post(&self) -> DVec3 {
        self.fighter.motor.post()
    }

    /// The `fsm` of its boss phase, or else of its entry.
    pub fn fsm(&self) -> &Fsm {
        &self.kit.in_phase(self.mind.phase()).entry().fsm
    }

    /// Its own seconds for each of the fight's: 0 while it is paused.
    pub fn pace_of_time(&self) -> f64 {
        self.mind.pace_of_time(&self.controls)
    }

    /// The fraction that is over of a telegraph for which its rig has nothing to show.
    pub fn glint(&self) -> Option<f64> {
        self.mind
            .run()
            .filter(|_| self.step().is_some_and(|it| it.wind_up == Some(WindUp::Glints)))
            .map(Run::progress)
    }

    /// The attack that it is in, and how far it has got.
    pub fn attack(&self) -> Option<(&Arc<Plan>, &Playhead)> {
        self.row().filter(|(plan, _)| plan.attack().is_attack())
    }

    /// As [`attack`](Self::attack), but also for a row that is no attack.
    pub fn row(&self) -> Option<(&Arc<Plan>, &Playhead)> {
        let run = self.mind.run()?;
        Some((self.run_kit().plan_of(run.id())?, run.playhead()))
    }

    /// The colour of each of the two gems that it shows.
    pub fn gems(&self) -> [Option<&str>; 2] {
        self.mind.gems(&self.kit)
    }

    /// Whether it is another enemy's decoy.
    pub fn is_decoy(&self) -> bool {
        self.mind.is_decoy()
    }

    /// Where its attack is aimed: at the target, until the window opens.
    pub fn aim(&self) -> Option<DVec3> {
        self.mind.attack().map(Run::aim)
    }

    /// All the ground that its attack threatens: by its kind, and by each hit and cast to come.
    pub fn marks(&self) -> Vec<Mark> {
        self.mind.run().map_or(Vec::new(), |run| run.marks(self.run_kit(), &self.fighter.motor))
    }

    /// The two ends and the radius of each `bone` hit that is live.
    pub fn blades(&self) -> Vec<([DVec3; 2], f64)> {
        self.mind.run().map_or(Vec::new(), |run| run.blades(self.run_kit(), &self.fighter.motor))
    }

    /// Its `guard`, while that is up.
    pub fn guard(&self) -> Option<&Guard> {
        self.kit.entry().traits.guard.as_ref().filter(|_| self.state().can_guard())
    }

    /// How many attacks its combo has had, the one that it is in included. 0 outside an attack.
    pub fn combo_length(&self) -> u8 {
        self.mind.attack().map_or(0, Run::combo_length)
    }

    /// Whom it has grabbed.
    pub fn held(&self) -> Option<TargetId> {
        self.mind.held()
    }

    /// The poise that it has left. `None` if it does without.
    pub fn poise(&self) -> Option<f64> {
        self.mind.poise(&self.kit, self.fighter.clock.now())
    }

    /// The health of one of its parts. `None` if it has no such part, or that never breaks.
    pub fn part_health(&self, name: &str) -> Option<i64> {
        self.mind.part_health(&self.kit, self.kit.part_index(name)?)
    }

    /// The id of its boss phase, if it has phases.
    pub fn boss_phase(&self) -> Option<&str> {
        Some(&self.kit.entry().traits.phases.get(usize::from(self.mind.shown_phase()))?.id)
    }

    /// Whether its move keeps hits from staggering it now.
    pub fn is_armored(&self) -> bool {
        self.mind.run().zip(self.step()).is_some_and(|(run, step)| run.is_within(step.armor))
    }

    /// Whether its attack makes hits do nothing now.
    pub fn is_invulnerable(&self) -> bool {
        self.mind.run().zip(self.step()).is_some_and(|(run, step)| run.is_within(step.invulnerable))
    }

    /// What the kind of its attack threatens, from the telegraph until its window closes.
    pub fn footprint(&self) -> Option<Footprint> {
        self.mind.run()?.footprint(self.attack()?.0, &self.fighter.motor)
    }

    /// Degrees that its model has rolled forward. 0 outside the window of a spinning charge.
    pub fn roll(&self) -> f64 {
        match self.attack() {
            Some((plan, playhead)) if playhead.phase() == Phase::Active => {
                plan.spin() * (playhead.time() - playhead.timeline().start_of(Phase::Active))
            }
            _ => 0.0,
        }
    }

    /// Its health. Never below 0.
    pub fn health(&self) -> i64 {
        self.fighter.health.points()
    }

    /// Its health when unhurt.
    pub fn max_health(&self) -> i64 {
        self.fighter.health.max()
    }

    /// What multiplies the damage that it takes now.
    pub fn damage_taken_multiplier(&self) -> f64 {
        self.step().map_or(1.0, |step| if self.is_invulnerable() { 0.0 } else { step.damage_taken })
    }

    /// Where its body's origin is.
    pub fn position(&self) -> DVec3 {
        self.fighter.motor.position(&self.controls.body)
    }

    /// The point of the floor that it stands on, or hovers over.
    pub fn feet(&self) -> DVec3 {
        self.fighter.motor.feet()
    }

    /// The unit vector of X and Z that it faces along.
    pub fn facing(&self) -> DVec2 {
        self.fighter.motor.facing()
    }

    /// Whether it is free of the level: on its way across a navigation link, or in a row that has
    /// an `altitude`.
    pub fn is_jumping(&self) -> bool {
        self.fighter.motor.walker().is_jumping() || self.step().is_some_and(|it| it.is_airborne)
    }

    /// Changes whenever it has jumped from one place to another without passing between.
    pub fn teleports(&self) -> u32 {
        self.fighter.motor.teleports()
    }

    /// What its rig should show.
    pub fn cue(&self) -> Cue {
        self.fighter.cue
    }

    /// Whether steps leave it out, because no target is near.
    pub fn is_asleep(&self) -> bool {
        self.mind.is_asleep
    }

    /// Whether it only shows what a host's enemy does.
    pub fn is_puppet(&self) -> bool {
        self.fighter.is_puppet
    }

    /// Whether it waits to be revealed.
    pub fn is_dormant(&self) -> bool {
        self.mind.is_dormant()
    }

    /// Whether it has gone berserk.
    pub fn is_berserk(&self) -> bool {
        self.mind.is_berserk()
    }

    /// Whether it is dead, and its death clip is over.
    pub fn has_finished_dying(&self) -> bool {
        self.mind.has_finished_dying()
    }

    /// The former name of [`has_finished_dying`](Self::has_finished_dying).
    #[deprecated = "use `has_finished_dying`"]
    pub fn is_at_peace(&self) -> bool {
        self.has_finished_dying()
    }

    /// The kit of the move that it is in.
    fn run_kit(&self) -> &Kit {
        self.mind.run_kit(&self.kit, self.former_kit.as_ref().unwrap_or(&self.kit))
    }

    fn step(&self) -> Option<&Step> {
        Some(self.mind.run()?.step(self.run_kit()))
    }
}
