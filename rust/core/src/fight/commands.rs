//! What a game does to a fight between steps, or while it handles an event.
//! An id that is no longer in the fight is ignored.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Cast, Contact, EnemyId, Fight, Scene, ShotEnd};
use crate::attack::{Outcome, TargetId};
use crate::enemy::{Controls, Enemy, Spawn};
use crate::kit::Kit;

impl Fight {
    /// Adds an enemy.
    pub fn add(&mut self, spawn: Spawn) -> EnemyId {
        let id = self.enemies.insert_with_key(|id| Enemy::new(id, spawn));
        self.awake.push(id);
        id
    }

    /// Takes an enemy out, with no event. Its shots fly on.
    pub fn remove(&mut self, id: EnemyId) {
        self.command(id, |_, scene| scene.recalled.push(id));
        self.enemies.remove(id);
    }

    /// Moves an enemy here from another fight, with its health and state but not its attack.
    pub fn adopt(&mut self, from: &mut Self, id: EnemyId, seed: u64) -> Option<EnemyId> {
        from.cancel_attack(id);
        let mut enemy = from.enemies.remove(id)?;
        let id = self.enemies.insert_with_key(|id| {
            enemy.move_to(id, seed);
            enemy
        });
        self.awake.push(id);
        Some(id)
    }

    /// Makes an enemy as new. An attack that it was in is cancelled first.
    pub fn reset(&mut self, id: EnemyId, spawn: Spawn) {
        self.command(id, |enemy, scene| enemy.reset(scene, spawn));
    }

    /// Gives an enemy another kit. An attack that it is in goes on by the old one, unless the
    /// rig has changed, which cancels it.
    pub fn set_kit(&mut self, id: EnemyId, kit: Arc<Kit>) {
        self.command(id, |enemy, scene| enemy.set_kit(scene, kit));
    }

    /// Changes what the game controls about an enemy.
    pub fn set_controls(&mut self, id: EnemyId, controls: Controls) {
        if self.enemy(id).is_some_and(|enemy| *enemy.controls() != controls.sane()) {
            self.command(id, |enemy, scene| enemy.set_controls(scene, controls));
        }
    }

    /// Starts an enemy's luck afresh.
    pub fn set_seed(&mut self, id: EnemyId, seed: u64) {
        self.command(id, |enemy, _| enemy.set_seed(seed));
    }

    /// Tells the fight that the game has moved or turned an enemy.
    pub fn place(&mut self, id: EnemyId, position: DVec3, facing: DVec2) {
        self.command(id, |enemy, _| enemy.place(position, facing));
    }

    /// Starts the attack called `attack_id`, or the usual choice, whatever the band and cooldown.
    /// False if the enemy is attacking, hurt, dead or dormant, or has no such attack.
    pub fn start_attack(&mut self, id: EnemyId, attack_id: Option<&str>) -> bool {
        self.command(id, |enemy, scene| enemy.force_attack(scene, attack_id))
    }

    /// Breaks off an enemy's attack, if it is in one.
    pub fn cancel_attack(&mut self, id: EnemyId) {
        self.command(id, Enemy::abandon_attack);
    }

    /// Hurts an enemy, and staggers or kills it. Returns the damage that it took.
    pub fn take_hit(&mut self, id: EnemyId, damage: f64, knockback: DVec3) -> i64 {
        self.command(id, |enemy, scene| enemy.take_hit(scene, damage, knockback))
    }

    /// Staggers an enemy without touching its health.
    pub fn stagger(&mut self, id: EnemyId, knockback: DVec3) {
        self.command(id, |enemy, scene| enemy.stagger(scene, knockback));
    }

    /// Sets a living enemy's health. 0 or less kills it, and more than its most raises that too.
    pub fn set_health(&mut self, id: EnemyId, health: i64) {
        self.command(id, |enemy, scene| enemy.set_health(scene, health));
    }

    /// Starts the chase at any distance: of `target`, if one is given.
    pub fn alert(&mut self, id: EnemyId, target: Option<TargetId>) {
        self.command(id, |enemy, scene| enemy.alert(scene, target));
    }

    /// Makes an enemy do nothing and take no damage until it is revealed.
    pub fn make_dormant(&mut self, id: EnemyId) {
        self.command(id, Enemy::make_dormant);
    }

    /// Lets a dormant enemy make its entrance, `delay` seconds from now.
    pub fn reveal(&mut self, id: EnemyId, delay: f64) {
        self.command(id, |enemy, scene| enemy.reveal(scene, delay));
    }

    /// Sends an enemy berserk. False if it has no `berserk_only` attack, or cannot act.
    pub fn go_berserk(&mut self, id: EnemyId) -> bool {
        self.command(id, Enemy::go_berserk)
    }

    /// Answers a [`Contact`].
    pub fn resolve(&mut self, id: EnemyId, contact: &Contact, outcome: Outcome) {
        if let (Outcome::Hit, Some(swing)) = (outcome, contact.swing) {
            self.command(id, |enemy, _| enemy.land_hit(swing));
        }
    }

    /// Answers a [`Cast`] that the game has delivered itself, so that nothing is released.
    pub fn withhold(&mut self, id: EnemyId, cast: &Cast) {
        self.command(id, |enemy, _| enemy.withhold(cast.swing));
    }

    /// Stops or restarts the shots whose enemies had this [`Controls::home`].
    pub fn pause_shots(&mut self, home: u64, paused: bool) {
        self.paused_homes.retain(|&other| other != home);
        self.paused_homes.extend(paused.then_some(home));
    }

    /// Ends the shots whose enemies had this [`Controls::home`].
    pub fn remove_shots(&mut self, home: u64) {
        self.pause_shots(home, false);
        for shot in
            self.shots.extract_if(.., |shot| shot.home == home).filter(|shot| shot.is_released())
        {
            shot.announce_end(&mut self.scene, ShotEnd::Removed);
        }
    }

    fn command<T: Default>(
        &mut self,
        id: EnemyId,
        action: impl FnOnce(&mut Enemy, &mut Scene) -> T,
    ) -> T {
        self.dormitory.wake(&mut self.enemies, &mut self.awake, id);
        let result = self.enemies.get_mut(id).map(|enemy| action(enemy, &mut self.scene));
        self.follow_up();
        result.unwrap_or_default()
    }
}
