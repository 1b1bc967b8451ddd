//! An attack from its telegraph to its last clip.

use glam::{DVec2, DVec3};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::{Activity, Enemy, ROUNDING};
use crate::attack::{Ledger, Phase, Playhead};
use crate::fight::{Blow, Happening, Scene, Turn};
use crate::ground::Terrain;
use crate::kit::Showing;
use crate::plane::{direction, flat, level};
use crate::table::Kind;

#[derive(Debug, Clone)]
pub(super) struct Swing {
    pub blow: Blow,
    pub playhead: Playhead,
    clip_speed: f64,
    /// Which of the attack's clips the cue shows.
    part: u8,
    /// Where the target was last seen.
    pub aim: DVec3,
    /// The facing that the strike locked, and the way that the hit goes. Only a leap's differ.
    facing: DVec2,
    pub heading: DVec2,
    /// The metres that it sets out to travel, and those behind it.
    pub travel: f64,
    pub travelled: f64,
    pub stage: Stage,
}

/// How far the delivery has got, inside the window.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Unopened,
    /// The game has been asked about the cast.
    Offered,
    /// This many volleys have left.
    Going(u8),
    /// Nothing is left to deliver.
    Spent,
}

impl Swing {
    fn showing(&self) -> Showing {
        self.blow.plan.showing(self.playhead.timeline(), self.clip_speed, self.playhead.time())
    }

    /// Which of the clips after the attack clip is playing, from 1.
    fn recovery_part(&self) -> Option<usize> {
        self.showing()
            .past_main
            .filter(|&part| part > 0 && self.playhead.phase() == Phase::Recovery)
    }
}

impl Enemy {
    /// What multiplies the damage that it takes now.
    pub fn damage_taken_multiplier(&self) -> f64 {
        let recovering = self.swing.as_ref().filter(|swing| swing.recovery_part().is_some());
        recovering
            .and_then(|swing| swing.blow.plan.attack().recovery_vulnerable_mult)
            .unwrap_or(1.0)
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

    /// Where its attack is aimed: at the target, until the window opens.
    pub fn aim(&self) -> Option<DVec3> {
        self.swing.as_ref().map(|swing| swing.aim)
    }

    pub(crate) fn swing_id(&self) -> Option<u64> {
        self.swing.as_ref().map(|swing| swing.blow.id)
    }

    pub(crate) fn blow_mut(&mut self) -> Option<&mut Blow> {
        self.swing.as_mut().map(|swing| &mut swing.blow)
    }

    /// The `ed` of a charge that leaves it vulnerable, which no hit may cut short.
    pub(super) fn is_in_punish_window(&self) -> bool {
        self.swing.as_ref().is_some_and(|swing| {
            let attack = swing.blow.plan.attack();
            attack.kind == Kind::Charge
                && attack.recovery_vulnerable_mult.is_some()
                && swing.recovery_part() == Some(1)
        })
    }

    pub(super) fn blow(&mut self, scene: &mut Scene, index: usize) -> Blow {
        let plan = self.kit.plans()[index].clone();
        Blow {
            id: scene.serial(),
            owner: self.id,
            damage: plan.damage(self.controls.damage_scale),
            plan,
            quarry: self.quarry(),
            mask: self.controls.body.mask,
            ledger: Ledger::default(),
            rng: Pcg32::from_rng(&mut self.rng),
        }
    }

    pub(super) fn begin_swing(&mut self, scene: &mut Scene, index: usize) {
        let blow = self.blow(scene, index);
        let plan = blow.plan.clone();
        let ahead = self.position() + level(self.facing * plan.attack().max_range);
        let aim = self.sight(scene).map_or(ahead, |sight| sight.position);
        let clip_speed = self.controls.clip_speed;
        let timeline =
            plan.timeline(scene.settings.difficulty, clip_speed, flat(aim - self.feet()).length());
        let mut swing = Swing {
            blow,
            playhead: Playhead::new(timeline),
            clip_speed,
            part: u8::MAX,
            aim,
            facing: self.facing,
            heading: self.facing,
            travel: 0.0,
            travelled: 0.0,
            stage: Stage::Unopened,
        };
        self.show(&mut swing);
        self.swing = Some(swing);
        self.senses.is_roused = true;
        self.turn = Turn::None;
        self.begin(scene, Activity::Swing, f64::INFINITY);
        if let Some(target) = self.target() {
            scene.attackers.add(target);
        }
        self.tell(scene, Happening::AttackStarted(plan));
    }

    /// One slice of the swing, up to its next event. True if it has more to do in this step.
    pub(super) fn swing_on(
        &mut self,
        mut swing: Swing,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
    ) -> bool {
        let phase = swing.playhead.phase();
        if let (Stage::Unopened, Some(sight)) = (swing.stage, self.sight(scene)) {
            swing.aim = sight.position;
        }
        if phase != Phase::Telegraph {
            // Even if the game has turned the body, what is seen must be what hits.
            self.facing = swing.facing;
        }
        let is_held = phase == Phase::Active && !self.deliver(&mut swing, scene, terrain);
        if phase != Phase::Active {
            let seconds = swing.playhead.advance(self.budget);
            self.spend(seconds);
            if phase == Phase::Telegraph {
                self.turn_to(direction(self.feet(), swing.aim, self.facing), seconds);
            }
        }
        if !is_held && swing.playhead.phase_is_over() {
            let plan = swing.blow.plan.clone();
            let happening = match swing.playhead.next_phase() {
                Some(Phase::Windup) => {
                    self.commit(&mut swing, scene);
                    Happening::StrikeStarted(plan)
                }
                Some(Phase::Active) => Happening::WindowOpened(plan),
                Some(_) => Happening::WindowClosed(plan),
                None => {
                    self.show(&mut swing);
                    self.tell(scene, Happening::AttackFinished(plan));
                    self.after_attack(scene);
                    return true;
                }
            };
            self.tell(scene, happening);
        }
        self.show(&mut swing);
        self.swing = Some(swing);
        is_held || self.budget > ROUNDING
    }

    /// Breaks the attack off, and leaves what comes next to the caller.
    pub(super) fn cancel_swing(&mut self, scene: &mut Scene) -> bool {
        // The last waves of a cast may be due after its attack has ended.
        scene.recalled.push(self.id);
        let Some(Swing { blow, playhead, .. }) = self.swing.take() else { return false };
        if playhead.phase() == Phase::Active {
            self.tell(scene, Happening::WindowClosed(blow.plan.clone()));
        }
        self.tell(scene, Happening::AttackCancelled(blow.plan));
        true
    }

    /// The strike starts: facing locks, the travel is measured, and the cooldowns run.
    fn commit(&mut self, swing: &mut Swing, scene: &Scene) {
        let (plan, difficulty) = (&swing.blow.plan, scene.settings.difficulty);
        let distance = flat(swing.aim - self.feet()).length();
        self.facing = direction(self.feet(), swing.aim, self.facing);
        (swing.facing, swing.heading) = (self.facing, self.facing);
        swing.travel = plan.travel(distance);
        if plan.attack().kind == Kind::Charge {
            swing.playhead.set_window(plan.timeline(difficulty, swing.clip_speed, distance).active);
        }
        self.ready_at = self.clock + self.kit.stats().attack_cooldown * difficulty.cadence();
        if let Some(index) = self.kit.index_of(plan) {
            self.attack_ready_at[index] = self.clock + plan.attack().cooldown;
        }
    }

    fn show(&mut self, swing: &mut Swing) {
        let showing = swing.showing();
        if std::mem::replace(&mut swing.part, showing.part as u8) != showing.part as u8 {
            self.cue.restart(showing.look);
        }
        self.cue.time = showing.time;
    }
}
