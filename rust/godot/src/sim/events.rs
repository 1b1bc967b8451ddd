//! The fight's events as signals, and its questions put to the game.

use std::hash::Hash;
use std::mem::discriminant;

use enemy_attacks_core::fight::{Cast, EnemyId, Event, Happening, Notice, Report, Shot};
use enemy_attacks_core::kit::Plan;
use godot::prelude::*;

use super::Stage;
use super::handlers::Reply;
use crate::convert::to_godot;
use crate::scene;

impl Stage {
    pub(super) fn emit_report(&self, report: Report) {
        let (id, kind, word) = sameness(&report);
        // A contact is noted with its answer.
        if !matches!(report, Report::Event(Event { what: Happening::Contact(_), .. })) {
            self.note_event(id, (kind, word));
        }
        match report {
            Report::Event(Event { enemy, what }) => self.emit_happening(enemy, what),
            Report::Notice(enemy, notice) => self.emit_notice(enemy, notice),
        }
    }

    /// For `EnemyDirector.get_shots()`. No script runs.
    pub fn describe_shots(&self) -> Array<VarDictionary> {
        let space = self.space();
        let describe = |shot: &Shot| -> VarDictionary {
            vdict! {
                "id" => shot.id() as i64,
                "brain" => &scene::or_null(self.actor(shot.owner()).as_ref().map(|it| &it.brain)),
                "attack_id" => shot.plan().attack().id.as_str(),
                "technique" => shot.technique().map_or("", |(name, _)| name),
                "shape" => shot.shape_name(),
                "position" => &space.vector(shot.position()),
                "velocity" => &space.vector(shot.velocity()),
                "end" => &space.vector(shot.path(1.0)),
                "radius" => shot.radius() * space.scale(),
                "damage" => shot.damage(),
                "armed" => shot.is_armed(),
            }
        };
        self.fight().shots().map(describe).collect()
    }

    fn emit_happening(&self, id: EnemyId, what: Happening) {
        let (emit, space) = (self.emitter(id), self.space());
        let of_attack = |signal, plan: &Plan| emit(signal, &[plan.attack().id.to_variant()]);
        match what {
            Happening::StateChanged(from, to) => {
                // It may have come of an order to another enemy, such as a leader's death.
                self.show(id);
                emit("state_changed", &[(from as i64).to_variant(), (to as i64).to_variant()]);
            }
            Happening::AttackStarted(plan) => {
                if self.fight().enemy(id).is_some_and(|it| it.kit().preset().telegraph.winds_up) {
                    self.bindings.borrow_mut().shots.watch_telegraph(id);
                }
                self.warn_of_attack(id, &plan);
                of_attack("attack_started", &plan);
            }
            Happening::StrikeStarted(plan) => of_attack("strike_started", &plan),
            Happening::WindowOpened(plan) => of_attack("window_opened", &plan),
            Happening::WindowClosed(plan) => of_attack("window_closed", &plan),
            Happening::AttackFinished(plan) => of_attack("attack_finished", &plan),
            Happening::AttackCancelled(plan) => of_attack("attack_cancelled", &plan),
            Happening::Contact(contact) => self.resolve(id, &contact),
            Happening::Cast(cast) => self.offer(id, &cast),
            Happening::ShotReleased { shot, position } => {
                let (scene, muzzle) =
                    self.brain(id).map(|brain| brain.dyn_bind().shot_look()).unwrap_or_default();
                let muzzle = muzzle.and_then(|muzzle| space.place_of(&muzzle));
                self.bindings.borrow_mut().shots.customize(shot, scene, muzzle.map(to_godot));
                emit("shot_released", &[space.vector(muzzle.unwrap_or(position))]);
            }
            Happening::ShotEnded { position, reason, .. } => {
                emit("shot_ended", &[space.vector(position), reason.name().to_variant()]);
            }
            Happening::Blast { .. } if !self.is_event_fresh() => {}
            Happening::Blast { plan, position } => {
                self.bindings.borrow_mut().shots.add_blast(&plan, position)
            }
            Happening::Damaged(amount) => emit("damaged", &[amount.to_variant()]),
            Happening::Died => emit("died", &[]),
            Happening::DeathFinished => emit("death_finished", &[]),
        }
    }

    fn emit_notice(&self, id: EnemyId, notice: Notice) {
        let emit = self.emitter(id);
        match notice {
            Notice::HealthChanged { health, max_health } => {
                emit("health_changed", vslice![health, max_health]);
            }
            Notice::Guarded { damage, taken, source, part } => {
                self.warn_of_missing_clip(id, "guard.clip", |it| it.guard.as_ref()?.clip.as_ref());
                let details: VarDictionary = vdict! {
                    "damage" => damage,
                    "taken" => taken,
                    "source" => &scene::or_null(source.and_then(|it| self.target_node(it)).as_ref()),
                    "part" => part.unwrap_or_default(),
                };
                emit("guarded", vslice![details]);
            }
            Notice::TargetNoticed(target) => {
                emit("target_noticed", &[scene::or_null(self.target_node(target).as_ref())])
            }
            Notice::TargetLost => emit("target_lost", &[]),
            Notice::PoiseBroken => {
                self.warn_of_missing_clip(id, "poise.break_clip", |it| {
                    it.poise.as_ref()?.break_clip.as_ref()
                });
                emit("poise_broken", &[]);
            }
            Notice::PartBroken(part) => emit("part_broken", vslice![part]),
            Notice::PhaseChanged { from, to } => emit("boss_phase_changed", vslice![from, to]),
            Notice::FormChanged(model_id) => emit("form_changed", vslice![model_id]),
            Notice::GemsChanged(colors) => {
                self.bindings.borrow_mut().shots.show_gems(id, &colors);
                let colors: PackedStringArray = colors.iter().map(GString::from).collect();
                emit("gems_changed", vslice![colors]);
            }
            Notice::Cue { cue, position } => {
                emit("cue_reached", vslice![cue, self.space().vector(position)])
            }
            Notice::Summon(summons) => _ = self.summon(id, &summons),
            Notice::Grabbed(target) => self.grab(id, target),
            Notice::LetGo(target) => self.let_go(id, target),
            Notice::Burst { .. } if !self.is_event_fresh() => {}
            Notice::Burst { position, radius, color } => {
                self.bindings.borrow_mut().shots.add_burst(position, radius, color);
            }
            Notice::LimitReached { what, most } => self.warnings.once(format!(
                "The fight has {most} {what}, which is the most that it holds, so further ones are \
                 left out until some have gone. Have the table's attacks make fewer, or less often."
            )),
            _ => {}
        }
    }

    /// Emits the signals of an enemy's brain, if that is still there.
    fn emitter(&self, id: EnemyId) -> impl Fn(&str, &[Variant]) + use<> {
        let actor = self.actor(id);
        move |signal, arguments| {
            if let Some(actor) = &actor {
                scene::emit(&actor.brain, signal, arguments);
            }
        }
    }

    fn offer(&self, id: EnemyId, cast: &Cast) {
        // A puppet's aims at a stand-in, which is no node.
        let chased = self.fight().enemy(id).filter(|it| it.is_puppet()).and_then(|it| it.target());
        let details: VarDictionary = vdict! {
            "technique" => cast.name(),
            "caster" => &scene::or_null(self.body(id).as_ref()),
            "target" => &scene::or_null(chased.or(cast.target).and_then(|target| self.target_node(target)).as_ref()),
            "origin" => &self.space().vector(cast.origin),
            "direction" => &self.space().direction(cast.direction),
            "range" => cast.range() * self.space().scale(),
            "damage" => cast.damage,
        };
        let handler = self.director().map(|director| director.dyn_bind().technique_handler());
        let reply =
            self.call_handler("technique_handler", "cast", handler, &[details.to_variant()]);
        if let Reply::Awaits(_) = reply {
            self.warnings.once(
                "EnemyDirector.technique_handler awaits, and a cast cannot wait for its answer, so \
                 nothing is released. Return true or false at once, and await in another function."
                    .into(),
            );
        }
        if !matches!(reply, Reply::Unhandled) {
            self.fight_mut().withhold(id, cast);
        }
    }
}

/// What makes a report the same one in a replay, where its places and amounts may differ.
fn sameness(report: &Report) -> (EnemyId, impl Hash + use<>, &str) {
    match report {
        Report::Event(Event { enemy, what }) => {
            let word = match what {
                Happening::StateChanged(_, to) => to.name(),
                Happening::AttackStarted(plan)
                | Happening::StrikeStarted(plan)
                | Happening::WindowOpened(plan) => &plan.attack().id,
                Happening::Cast(cast) => cast.name(),
                Happening::ShotEnded { reason, .. } => reason.name(),
                _ => "",
            };
            (*enemy, Ok(discriminant(what)), word)
        }
        Report::Notice(enemy, notice) => {
            let word = match notice {
                Notice::Cue { cue: word, .. }
                | Notice::PartBroken(word)
                | Notice::PhaseChanged { to: word, .. } => word,
                _ => "",
            };
            (*enemy, Err(discriminant(notice)), word)
        }
    }
}
