//! Taking a hit: guard, parts, health, poise, stagger and death.

use glam::{DVec2, DVec3};

use super::{Activity, Agent, Mind};
use crate::combat::{Answer, Damage, State};
use crate::kit::{Kit, Playback, Step, Trigger, Watch};
use crate::moves::{Happening, Notice, Travel};
use crate::plane::flat;
use crate::table::{Guard, Poise};

/// Metres a second. No game means more, and each metre costs questions to the level.
const HARDEST_KNOCKBACK: f64 = 1000.0;

impl Mind {
    /// The poise that it has `now`. `None` if it does without.
    pub fn poise(&self, kit: &Kit, now: f64) -> Option<f64> {
        let poise = kit.entry().traits.poise.as_ref()?;
        let spent = self.record.as_ref().map_or(0.0, |record| {
            record.poise_spent - poise.regen * (now - record.poise_hit_at - poise.delay).max(0.0)
        });
        Some((poise.max - spent.max(0.0)).max(0.0))
    }

    /// The health of the part at `place`. `None` if it never breaks.
    pub fn part_health(&self, kit: &Kit, place: usize) -> Option<i64> {
        let full = kit.entry().traits.parts.values().nth(place)?.health?.round() as i64;
        Some((full - self.record.as_ref().map_or(0, |record| record.part_damage.get(place))).max(0))
    }
}

impl Agent<'_> {
    /// Returns the health that it lost, and how it met the hit.
    pub fn take_hit(&mut self, hit: &Damage) -> (i64, Answer) {
        if !self.can_be_harmed() || self.is_within(|step| step.invulnerable) {
            return (0, Answer::Dodged);
        }
        if self.mind.is_decoy() {
            self.die();
            return (0, Answer::Hit);
        }
        let kit = self.kit;
        let part = hit.part.and_then(|name| {
            Some((name, kit.part_index(name)?, kit.entry().traits.parts.get(name)?))
        });
        let part_mult = part.map_or(1.0, |(.., part)| part.damage_mult);
        let amount =
            (hit.amount * self.step().map_or(1.0, |step| step.damage_taken) * part_mult).max(0.0);
        let guard = kit.entry().traits.guard.as_ref().filter(|guard| self.blocks(guard, hit));
        let taken = self.me.health.lose(amount * guard.map_or(1.0, |guard| guard.damage_mult));
        if guard.is_some() {
            let part = part.map(|(name, ..)| name.to_owned());
            self.world.notify(
                self.id,
                Notice::Guarded { damage: hit.amount, taken, source: hit.source, part },
            );
        }
        if guard.is_none() || taken > 0 {
            self.tell(Happening::Damaged(taken));
        }
        if taken > 0 {
            self.tell_health();
        }
        let has_broken = part.is_some_and(|(name, place, _)| self.damage_part(name, place, taken));
        let answer = if guard.is_some() { Answer::Blocked } else { Answer::Hit };
        if self.me.health.points() == 0 {
            self.die();
            return (taken, answer);
        }

        self.turn_on(hit.source.filter(|_| !hit.is_from_a_friend));
        self.dismiss_decoys();
        self.break_grab();
        let (before, was_in_routine) =
            (self.mind.attack().map(|run| run.serial()), self.is_in_routine());
        if let Some(attack) =
            part.and_then(|(.., part)| part.on_break.as_ref()).filter(|_| has_broken)
        {
            self.break_into(attack);
        }
        self.follow_phases();
        // An attack that this very hit has started takes the place of a stagger.
        if self.mind.attack().is_none_or(|run| Some(run.serial()) == before) {
            self.weather(hit.poise.unwrap_or(amount), hit.knockback, guard.is_some());
        } else if !was_in_routine {
            self.spend_poise(hit.poise.unwrap_or(amount), false);
        }
        (taken, answer)
    }

    /// Staggers it whatever its poise, in `clip` if one is given. With `seconds`, armour and
    /// `can_stagger` do not stop that either.
    pub fn stagger(&mut self, knockback: DVec3, seconds: Option<f64>, clip: Option<&str>) {
        if !self.can_be_harmed() {
            return;
        }
        self.turn_on(None);
        if seconds.is_none() && !self.can_be_staggered() {
            return self.rouse_if_idle();
        }
        self.reel(Trigger::Staggered, knockback, seconds);
        if let Some(look) =
            clip.map(|it| self.kit.look(it, Playback::Once)).filter(|it| it.clip.is_some())
        {
            self.me.cue.restart(look);
        }
    }

    /// The blow of its attack has been parried.
    pub(super) fn be_parried(&mut self, push: DVec3) {
        match self.controls.can_stagger {
            true => self.reel(Trigger::Staggered, push, None),
            false => self.abandon_attack(),
        }
        self.hear("parried");
    }

    pub fn set_health(&mut self, health: i64) {
        if self.state() == State::Dead {
            return;
        }
        let before = self.me.health;
        self.me.health.set(health);
        if self.me.health != before {
            self.tell_health();
        }
        if health <= 0 { self.die() } else { self.follow_phases() }
    }

    pub(super) fn die(&mut self) {
        self.cancel_attack();
        self.forget_answer();
        self.drop_gems();
        if self.me.health.points() > 0 {
            self.me.health.set(0);
            self.tell_health();
        }
        self.react(Trigger::Dies);
        self.tell(Happening::Died);
        self.world.deaths.push((self.id, self.me.motor.position(&self.controls.body)));
    }

    /// An entrance is not broken off for this.
    pub(super) fn rouse_if_idle(&mut self) {
        self.pick_target_now();
        let is_watchful =
            self.mind.run().is_some_and(|run| run.playing(self.run_kit()).watch == Watch::Noticing);
        if is_watchful || self.mind.is_listening() || self.mind.activity == Activity::Lurk {
            match self.sight() {
                Some(_) => self.engage(),
                None => self.calm_down(),
            }
        }
    }

    pub(super) fn dismiss_decoys(&mut self) {
        if self.mind.record.as_mut().and_then(|record| record.decoys_until.take()).is_some() {
            self.world.decoys_over.push(self.id);
        }
    }

    /// Its own mine has gone off under it.
    pub fn be_caught(&mut self, damage: i64, seconds: Option<f64>) {
        self.take_hit(&Damage { poise: Some(0.0), ..Damage::new(damage as f64, DVec3::ZERO) });
        let clip = self.kit.entry().fsm.frozen_clip.as_deref();
        self.stagger(DVec3::ZERO, seconds.filter(|&it| it > 0.0), clip);
    }

    pub(super) fn can_be_harmed(&self) -> bool {
        !self.mind.is_dormant() && self.state() != State::Dead
    }

    pub(super) fn tell_health(&mut self) {
        self.world.notify(self.id, Notice::health(self.me.health));
    }

    pub(super) fn forget_answer(&mut self) {
        self.mind.record.iter_mut().for_each(|record| record.answer = None);
    }

    /// What a hit that it lives through does to its footing, and what it answers.
    fn weather(&mut self, poise_cost: f64, knockback: DVec3, is_blocked: bool) {
        let poise_cost = if self.is_in_routine() { 0.0 } else { poise_cost };
        let poise_breaks = self.spend_poise(poise_cost, self.can_be_staggered());
        if poise_breaks == Some(true) {
            self.world.notify(self.id, Notice::PoiseBroken);
            let own_row =
                self.kit.entry().traits.poise.as_ref().and_then(|it| it.on_break.as_ref());
            if !own_row.is_some_and(|row| self.break_into(row)) {
                self.reel(Trigger::PoiseBreaks, knockback, None);
            }
        } else if poise_breaks.is_none() && !is_blocked && self.flinches() {
            self.reel(Trigger::Staggered, knockback, None);
        } else {
            self.rouse_if_idle();
            if is_blocked && self.mind.run.is_none() {
                self.react(Trigger::Blocks);
            }
        }
        let _ = (poise_breaks == Some(true) && self.hear("poise_broken"))
            || self.hear(if is_blocked { "guarded" } else { "hurt" });
        self.answer_if_free();
    }

    /// Whether its poise breaks. What cannot be staggered keeps an empty poise for the next hit.
    fn spend_poise(&mut self, cost: f64, may_break: bool) -> Option<bool> {
        let (&Poise { max, grace, .. }, now) =
            (self.kit.entry().traits.poise.as_ref()?, self.now());
        if now < self.mind.record_mut().poise_safe_until {
            return Some(false);
        }
        let left = self.mind.poise(self.kit, now)? - cost.max(0.0);
        let breaks = left <= 1e-9 && cost > 0.0 && may_break;
        let record = self.mind.record_mut();
        (record.poise_spent, record.poise_hit_at) =
            (if breaks { 0.0 } else { max - left.max(0.0) }, now);
        if breaks {
            record.poise_safe_until = now + grace;
        }
        Some(breaks)
    }

    /// True if this breaks it.
    fn damage_part(&mut self, name: &str, place: usize, taken: i64) -> bool {
        let Some(left @ 1..) = self.mind.part_health(self.kit, place) else { return false };
        *self.mind.record_mut().part_damage.get_mut(place) += taken.min(left);
        if taken >= left {
            self.world.notify(self.id, Notice::PartBroken(name.into()));
        }
        taken >= left
    }

    fn blocks(&mut self, guard: &Guard, hit: &Damage) -> bool {
        let origin = hit.origin.or_else(|| Some(self.world.targets.get(hit.source?)?.position));
        let from = origin.and_then(|origin| flat(origin - self.me.motor.feet()).try_normalize());
        let from = from.or_else(|| flat(-hit.knockback).try_normalize());
        let is_in_front = |from: DVec2| {
            from.dot(self.me.motor.facing()) >= libm::cos(guard.angle_deg.to_radians()) - 1e-9
        };
        !hit.unblockable
            && self.state().can_guard()
            && from.is_some_and(is_in_front)
            && (guard.chance >= 1.0 || self.me.luck.chance(guard.chance))
    }

    /// Breaks off all else for the move that answers `trigger`, and slides with the knockback.
    fn reel(&mut self, trigger: Trigger, knockback: DVec3, seconds: Option<f64>) {
        self.cancel_attack();
        self.react(trigger);
        self.me.motor.halt();
        if let Some(run) = &mut self.mind.run {
            // However long it lies there, it slides no farther than in a plain stagger.
            let slide = seconds.unwrap_or(run.time_left()).min(self.kit.entry().fsm.hurt_duration);
            let velocity =
                Some(flat(knockback)).filter(|it| it.length().is_finite()).unwrap_or_default();
            run.lead(
                Travel::knockback(velocity.clamp_length_max(HARDEST_KNOCKBACK), slide),
                run.facing(),
            );
            seconds.into_iter().for_each(|seconds| run.set_length(seconds));
        }
    }

    fn flinches(&self) -> bool {
        self.kit.entry().fsm.flinches && !self.is_in_routine() && self.can_be_staggered()
    }

    fn can_be_staggered(&self) -> bool {
        self.controls.can_stagger
            && !self.is_within(|step| step.armor)
            && !self.is_within(|step| step.invulnerable)
    }

    fn is_within(&self, span: fn(&Step) -> Option<[f64; 2]>) -> bool {
        self.mind.run().is_some_and(|run| run.is_within(span(run.step(self.run_kit()))))
    }
}
