//! What each kind of attack does while its window is open.

use glam::DVec3;

use super::swing::{Stage, Swing};
use super::{Enemy, ROUNDING};
use crate::attack::Phase;
use crate::fight::{Cast, Flight, Happening, MUZZLE_HEIGHT, Scene, Shot, Sweep};
use crate::ground::{Obstacles, Terrain};
use crate::plane::{direction, flat, left_of, level, turned_left};
use crate::table::{Kind, Technique, TechniqueShape};

const MISSILE_WAVES: u8 = 3;
/// How far to either side of the target a pair of missiles lands, as a share of `hit_reach`.
const MISSILE_SPREAD: f64 = 0.6;

impl Enemy {
    /// Works on in the window. False if it stopped at something, and the window must stay open.
    pub(super) fn deliver(
        &mut self,
        swing: &mut Swing,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
    ) -> bool {
        let plan = swing.blow.plan.clone();
        let attack = plan.attack();
        swing.blow.damage = plan.damage(self.controls.damage_scale);
        match (swing.stage, plan.technique(), attack.kind) {
            (Stage::Unopened, _, kind) if attack.tech.is_some() && !kind.travels() => {
                self.offer_cast(swing, scene)
            }
            (Stage::Unopened | Stage::Offered, ..) => self.open(swing, terrain),
            (Stage::Spent, ..) => {
                self.wait(swing, self.budget);
                return true;
            }
            (Stage::Going(_), Some(technique), _) => self.cast(swing, scene, terrain, technique),
            (Stage::Going(_), None, Kind::Projectile) => {
                self.shoot(swing, scene, 0.0, 0.0);
                swing.stage = Stage::Spent;
            }
            (Stage::Going(volleys), None, Kind::Lob) => return self.bombard(swing, scene, volleys),
            (Stage::Going(_), None, Kind::Leap) => return self.leap(swing, scene, terrain),
            (Stage::Going(_), None, _) => return self.sweep(swing, scene, terrain),
        }
        false
    }

    pub(crate) fn land_hit(&mut self, id: u64) {
        if let Some(swing) = self.swing.as_mut().filter(|swing| swing.blow.id == id) {
            let attack = swing.blow.plan.attack();
            if attack.kind == Kind::Charge && attack.stop_on_hit {
                swing.playhead.cut_window();
                swing.stage = Stage::Spent;
            }
        }
    }

    pub(crate) fn withhold(&mut self, id: u64) {
        if let Some(swing) = self.swing.as_mut().filter(|swing| swing.blow.id == id) {
            swing.stage = Stage::Spent;
        }
    }

    fn offer_cast(&self, swing: &mut Swing, scene: &mut Scene) {
        swing.stage = Stage::Offered;
        let cast = Cast {
            plan: swing.blow.plan.clone(),
            target: self.target(),
            origin: self.muzzle(),
            direction: level(swing.heading),
            damage: swing.blow.damage,
            swing: swing.blow.id,
        };
        self.tell(scene, Happening::Cast(cast));
    }

    fn open(&mut self, swing: &mut Swing, terrain: &mut dyn Terrain) {
        swing.stage = Stage::Going(0);
        if swing.blow.plan.attack().kind == Kind::Leap {
            swing.heading = direction(self.feet(), swing.aim, self.facing);
            swing.travel = swing.blow.plan.travel(flat(swing.aim - self.feet()).length());
        }
        if swing.travel > 0.0 {
            self.set_out(terrain);
        }
    }

    fn wait(&mut self, swing: &mut Swing, seconds: f64) {
        let seconds = swing.playhead.advance(seconds);
        self.spend(seconds);
    }

    /// Carries the hit shape along the travel, if there is any, as far as the first contact.
    fn sweep(&mut self, swing: &mut Swing, scene: &mut Scene, terrain: &mut dyn Terrain) -> bool {
        let (seconds, metres) = self.stretch(swing);
        let sweep = Sweep {
            arc: swing.blow.plan.arc(),
            from: self.position(),
            facing: swing.heading,
            metres,
        };
        let touched = swing.blow.first_touched(scene, terrain, sweep);
        let wanted = touched.map_or(metres, |(_, metres)| metres);
        let is_blocked = !self.travel(swing, terrain, wanted);
        let share = match touched {
            _ if metres > 0.0 => flat(self.position() - sweep.from).length() / metres,
            Some(_) => 0.0,
            None => 1.0,
        };
        self.wait(
            swing,
            if is_blocked || touched.is_some() { seconds * share.min(1.0) } else { seconds },
        );
        match touched {
            _ if is_blocked && swing.blow.plan.attack().kind == Kind::Charge => {
                swing.playhead.cut_window();
                return true;
            }
            Some((target, _)) if !is_blocked => {
                swing.blow.touch(scene, target, self.position(), swing.heading, true)
            }
            _ => return !is_blocked,
        }
        false
    }

    fn leap(&mut self, swing: &mut Swing, scene: &mut Scene, terrain: &mut dyn Terrain) -> bool {
        let (seconds, metres) = self.stretch(swing);
        self.travel(swing, terrain, metres);
        self.wait(swing, seconds);
        let has_landed = swing.playhead.phase_is_over();
        if has_landed {
            swing.stage = Stage::Spent;
            swing.blow.blast(scene, terrain, self.position(), self.position(), swing.heading);
        }
        !has_landed
    }

    /// The seconds of the window that this step still covers, and the metres that go with them.
    fn stretch(&self, swing: &Swing) -> (f64, f64) {
        let mut ahead = swing.playhead;
        let seconds = ahead.advance(self.budget);
        (seconds, (swing.travel * ahead.progress() - swing.travelled).max(0.0))
    }

    /// False if a wall or a ledge has ended the travel.
    fn travel(&mut self, swing: &mut Swing, terrain: &mut dyn Terrain, metres: f64) -> bool {
        let moved = self.walker.advance(
            terrain,
            &self.controls.body,
            swing.heading,
            metres,
            Obstacles::Stop,
        );
        swing.travelled += moved;
        let got_there = moved >= metres - ROUNDING;
        if !got_there {
            swing.travel = 0.0;
        }
        got_there
    }

    /// Releases a lob, or the next pair of missiles when it is due.
    fn bombard(&mut self, swing: &mut Swing, scene: &mut Scene, volleys: u8) -> bool {
        let attack = swing.blow.plan.attack();
        let aside = level(left_of(swing.heading)) * attack.hit_reach * MISSILE_SPREAD;
        let (waves, offsets) = match attack.missile_waves {
            true => (MISSILE_WAVES, &[aside, -aside][..]),
            false => (1, &[DVec3::ZERO][..]),
        };
        let timeline = swing.playhead.timeline();
        let due = timeline.start_of(Phase::Active)
            + timeline.active * f64::from(volleys) / f64::from(waves);
        self.wait(swing, self.budget.min(due - swing.playhead.time()).max(0.0));
        if swing.playhead.time() < due - ROUNDING {
            return true;
        }
        let aim = self.sight(scene).map_or(swing.aim, |sight| sight.position);
        for &offset in offsets {
            self.release(swing, scene, Flight::Lob { landing: aim + offset }, 0.0);
        }
        swing.stage = if volleys + 1 == waves { Stage::Spent } else { Stage::Going(volleys + 1) };
        false
    }

    fn cast(
        &mut self,
        swing: &mut Swing,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        technique: &Technique,
    ) {
        swing.stage = Stage::Spent;
        if technique.shape == TechniqueShape::Burst {
            return swing.blow.blast(
                scene,
                terrain,
                self.position(),
                self.position(),
                swing.heading,
            );
        }
        for wave in 0..technique.waves {
            for bolt in 0..technique.bolts {
                let angle =
                    (f64::from(bolt) - f64::from(technique.bolts - 1) / 2.0) * technique.spread;
                self.shoot(swing, scene, angle, f64::from(wave) * technique.wave_interval);
            }
        }
    }

    fn shoot(&mut self, swing: &mut Swing, scene: &mut Scene, angle: f64, delay: f64) {
        if let (Some((speed, _)), Some(range)) =
            (swing.blow.plan.bolt(), swing.blow.plan.shot_range())
        {
            let heading = turned_left(swing.heading, angle);
            self.release(swing, scene, Flight::Straight { heading, speed, range }, delay);
        }
    }

    fn release(&self, swing: &mut Swing, scene: &mut Scene, flight: Flight, delay: f64) {
        let rest_of_step = self.budget / self.pace_of_time();
        let shot = Shot::new(
            scene.serial(),
            swing.blow.fork(),
            self.controls.home,
            self.muzzle(),
            flight,
            delay,
            rest_of_step,
        );
        scene.new_shots.push(shot);
    }

    fn muzzle(&self) -> DVec3 {
        self.feet() + DVec3::Y * (self.lift + MUZZLE_HEIGHT)
    }
}
