//! What the verbs of events can ask of an enemy, and do to it.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use super::summoned::MOST_SUMMONS;
use super::travel::Gait;
use super::{Notice, Runner, Travel};
use crate::combat::Health;
use crate::ground::{line_is_clear, standing_room};
use crate::plane::flat;
use crate::table::AnchorsFrom;
use crate::verbs::{Performer, Style, Summon, Summons, Verbs};

/// The gap that it leaves to a target that it moves to.
const PERSONAL_SPACE: f64 = 0.1;
/// Seconds. One whose pace is too slow for that goes faster.
const LONGEST_TRAVEL: f64 = 10.0;

/// A runner at the moment of the event at `place`, which lasts `until` that fraction of its step.
struct AtEvent<'r, 'a> {
    runner: &'r mut Runner<'a>,
    place: u8,
    until: f64,
}

impl Runner<'_> {
    pub(super) fn perform_event(&mut self, place: u8, until: f64) {
        let event = self.plan().and_then(|plan| plan.attack().events.get(usize::from(place)));
        // What any other verb does, a puppet is told by its host.
        let is_seen = |it: &Verbs| it.hit.is_some() || it.cast.is_some() || it.cue.is_some();
        let event = event.filter(|event| !self.me.is_puppet || is_seen(&event.verbs));
        if let Some(verb) = event.and_then(|event| event.verb()) {
            verb.perform(&mut AtEvent { runner: self, place, until });
        }
    }
}

impl Performer for AtEvent<'_, '_> {
    fn feet(&self) -> DVec3 {
        self.runner.me.motor.feet()
    }

    fn facing(&self) -> DVec2 {
        self.runner.me.motor.facing()
    }

    fn radius(&self) -> f64 {
        self.runner.build.radius()
    }

    fn target(&self) -> Option<(DVec3, f64)> {
        self.runner.sight().map(|sight| (sight.feet, sight.touch + PERSONAL_SPACE))
    }

    fn post(&self) -> DVec3 {
        self.runner.me.motor.post()
    }

    fn home(&self) -> DVec3 {
        match self.runner.kit.entry().traits.anchors_from {
            AnchorsFrom::Post => self.post(),
            AnchorsFrom::Parent => self.runner.build.controls.parent_origin.as_dvec3(),
        }
    }

    fn anchors(&self) -> &BTreeMap<String, [f64; 3]> {
        &self.runner.kit.entry().traits.anchors
    }

    fn roll(&mut self) -> f64 {
        self.runner.me.luck.between(0.0, 1.0)
    }

    fn clear_floor(&mut self, point: DVec3) -> Option<DVec3> {
        let (radius, Runner { build, terrain, world, me, .. }) = (self.radius(), &mut *self.runner);
        let spot = standing_room(*terrain, &build.controls.body, point)?;
        let is_taken = world.targets.living_ones().any(|(id, other)| {
            let offset = other.position - spot;
            id != me.row
                && offset.y.abs() < build.controls.body.height + 1.0
                && flat(offset).length() < radius + other.radius
        });
        (!is_taken).then_some(spot)
    }

    fn sees(&mut self, point: DVec3) -> bool {
        let runner = &mut *self.runner;
        line_is_clear(
            runner.terrain,
            runner.me.motor.feet(),
            point,
            runner.build.controls.body.mask,
        )
    }

    fn summons_left(&mut self, summon: &Summon) -> usize {
        let Runner { world, enemy, .. } = self.runner;
        if world.summoned.is_full() {
            world.notify(*enemy, Notice::LimitReached { what: "summons", most: MOST_SUMMONS });
        }
        world.summoned.room_for(*enemy, summon)
    }

    fn change_health(&mut self, change: &dyn Fn(&mut Health)) {
        let Runner { me, world, enemy, .. } = self.runner;
        let before = me.health;
        change(&mut me.health);
        if me.health != before {
            world.notify(*enemy, Notice::health(me.health));
        }
    }

    fn open_hit(&mut self) {
        self.runner.run.live_hits |= 1 << self.place;
    }

    fn cast(&mut self, technique: &str) {
        if let Some(place) = self.runner.plan().and_then(|plan| plan.casting_named(technique)) {
            self.runner.offer_cast(Some(place));
        }
    }

    fn travel(&mut self, offset: DVec2, style: Style, speed_mult: Option<f64>) {
        let step = self.runner.step();
        let Runner { run, me, build, terrain, kit, .. } = self.runner;
        if build.kit.is_rooted() && !step.is_airborne {
            return;
        }
        let (heading, metres) = offset.normalize_and_length();
        let mut until = self.until * run.length;
        if let Some(mult) = speed_mult {
            let seconds = (metres / (build.kit.stats().move_speed * mult)).min(LONGEST_TRAVEL);
            until = run.elapsed + seconds * step.rate(build.controls.clip_speed);
            run.length = run.length.max(until);
            run.retime(kit, run.playhead.phase(), build.controls.clip_speed);
        }
        let gait = Gait::Event { style, from: run.elapsed as f32 };
        run.travel = Travel { heading, metres, until, gait };
        me.motor.set_out(build.controls, *terrain);
    }

    fn teleport(&mut self, feet: DVec3) {
        let Runner { run, me, build, terrain, .. } = self.runner;
        me.motor.teleport(feet);
        me.motor.follow_the_ground(*terrain, &build.controls.body, f64::MIN_POSITIVE);
        let facing = run.facing;
        self.runner.measure_travel(facing);
    }

    fn tell_cue(&mut self, cue: &str) {
        let Runner { world, enemy, me, build, .. } = self.runner;
        world.notify(
            *enemy,
            Notice::Cue { cue: cue.into(), position: me.motor.position(&build.controls.body) },
        );
    }

    fn tell_summons(&mut self, summons: Summons) {
        self.runner.world.notify(self.runner.enemy, Notice::Summon(summons));
    }
}
