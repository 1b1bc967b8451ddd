//! Hits on enemies, and the answers to theirs.

use glam::DVec3;

use super::{Answer, Contact, Damage, EnemyId, Fight};
use crate::attack::Outcome;
use crate::enemy::Enemy;

impl Fight {
    /// Hurts an enemy, and staggers or kills it. Returns the damage that it took.
    pub fn take_hit(&mut self, id: EnemyId, damage: f64, knockback: DVec3) -> i64 {
        self.deal(id, &Damage::new(damage, knockback))
    }

    /// As [`take_hit`](Self::take_hit), for a hit that may have a source, a part or a poise of its own.
    pub fn deal(&mut self, id: EnemyId, damage: &Damage) -> i64 {
        self.command(id, |agent| agent.take_hit(damage)).0
    }

    /// As [`deal`](Self::deal), but returns how the enemy met the hit.
    pub fn meet(&mut self, id: EnemyId, damage: &Damage) -> Answer {
        self.command(id, |agent| agent.take_hit(damage)).1
    }

    /// Staggers an enemy whatever its poise, without touching its health.
    pub fn stagger(&mut self, id: EnemyId, knockback: DVec3) {
        self.stagger_for(id, knockback, None, None);
    }

    /// As [`stagger`](Self::stagger), in the clip of `token` if one is given. With `seconds` above 0
    /// it lasts that long, and neither armour nor `can_stagger` stops it.
    pub fn stagger_for(
        &mut self,
        id: EnemyId,
        knockback: DVec3,
        seconds: Option<f64>,
        token: Option<&str>,
    ) {
        let seconds =
            seconds.filter(|&seconds| seconds > 0.0).map(|it| it.min(crate::json::MAX_NUMBER));
        self.command(id, |agent| agent.stagger(knockback, seconds, token));
    }

    /// Answers a [`Contact`] of the enemy `id`. A hit on another enemy is [dealt](Self::deliver) too.
    pub fn resolve(&mut self, id: EnemyId, contact: &Contact, outcome: Outcome) {
        match outcome {
            Outcome::Hit => self.deliver(id, contact),
            Outcome::Dodged => self.answer(id, contact, Answer::Dodged),
        };
    }

    /// Answers a [`Contact`] of the enemy `id`, for a target whose health the game keeps. Returns what
    /// the answer counts as.
    pub fn answer(&mut self, id: EnemyId, contact: &Contact, answer: Answer) -> Answer {
        let answer = contact.allows(answer);
        if contact.is_melee() && answer != Answer::Dodged {
            self.command(id, |agent| agent.follow_answer(contact, answer));
        }
        answer
    }

    /// Deals a [`Contact`] of the enemy `id` to the enemy that it touched, and answers it as that one
    /// meets it: it may block, or be invulnerable. On any other target it is a hit.
    pub fn deliver(&mut self, id: EnemyId, contact: &Contact) -> Answer {
        let victim = self.world.targets.enemy_of(contact.target);
        let damage = self.damage_of(id, contact);
        let answer = victim.map_or(Answer::Hit, |victim| self.meet(victim, &damage));
        self.answer(id, contact, answer)
    }

    /// What a [`Contact`] of the enemy `id` is to another enemy.
    pub fn damage_of(&self, id: EnemyId, contact: &Contact) -> Damage<'static> {
        Damage {
            source: self.enemy(id).map(Enemy::as_target),
            origin: Some(contact.position - contact.direction),
            unblockable: !contact.plan.attack().blockable,
            ..Damage::new(contact.damage as f64, contact.knockback())
        }
    }
}
