//! What a game does to a fight between steps, or while it handles an event.
//! An id that is no longer in the fight is ignored.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Cast, EnemyId, Fight, Summons};
use crate::ai::Agent;
use crate::attack::TargetId;
use crate::enemy::{Controls, Enemy, Spawn};
use crate::kit::Kit;
use crate::mirror::History;
use crate::moves::{Origin, World};
use crate::stored::StateId;
use crate::stored::is_in_level;

impl Fight {
    /// Adds an enemy.
    pub fn add(&mut self, spawn: Spawn) -> EnemyId {
        self.insert(|id, row, world| Enemy::new(id, row, spawn, world))
    }

    /// Takes an enemy out, with no event. Its shots fly on, unless it is a boss.
    pub fn remove(&mut self, id: EnemyId) {
        self.take_out(id);
    }

    /// Moves an enemy here from another fight, with its health and state but not its attack.
    pub fn adopt(&mut self, from: &mut Self, id: EnemyId, seed: u64) -> Option<EnemyId> {
        from.cancel_attack(id);
        from.set_puppet(id, false);
        let mut enemy = from.take_out(id)?;
        Some(self.insert(|_, row, _| {
            enemy.move_to(row, seed);
            enemy
        }))
    }

    /// Has an enemy take over the row of one of the game's targets, which is its body, in place of its
    /// own. Those who are after that target go on, and are now after the enemy.
    pub fn take_row(&mut self, id: EnemyId, row: TargetId) {
        self.change(id, |enemy, World { targets, .. }| {
            if targets.enemy_of(row).is_none() && targets.hand_over(row, Some(id)) {
                targets.remove(enemy.replace_row(row));
            }
        });
    }

    /// Gives an enemy a new row. Its last stays, as a target of the game's that is dead until that
    /// says otherwise.
    pub fn leave_row(&mut self, id: EnemyId) {
        self.change(id, |enemy, World { targets, .. }| {
            let former = enemy.replace_row(targets.add_enemy(id));
            targets.hand_over(former, None);
        });
    }

    /// Makes an enemy as new. An attack that it was in is cancelled first.
    pub fn reset(&mut self, id: EnemyId, spawn: Spawn) {
        self.change(id, |enemy, world| enemy.reset(id, world, spawn));
        self.end_what_goes_with(id);
        self.world.summoned.forget(id);
    }

    /// Gives an enemy another kit. An attack that it is in goes on by the old one, unless the
    /// rig has changed, which cancels it.
    pub fn set_kit(&mut self, id: EnemyId, kit: Arc<Kit>) {
        self.change(id, |enemy, world| enemy.set_kit(id, world, kit));
    }

    /// Changes what the game controls about an enemy.
    pub fn set_controls(&mut self, id: EnemyId, controls: Controls) {
        if self.enemy(id).is_some_and(|enemy| *enemy.controls() != controls.sane()) {
            self.change(id, |enemy, world| enemy.set_controls(id, world, controls));
        }
    }

    /// Names an enemy, for saves and for the order of stepping. No two may have one name. Without
    /// one, it goes by how many were added before it.
    pub fn set_state_id(&mut self, id: EnemyId, state_id: &str) {
        self.schedule.set_state_id(id, state_id);
    }

    /// The name that [`set_state_id`](Self::set_state_id) gave it, or an empty one.
    pub fn state_id(&self, id: EnemyId) -> &str {
        self.schedule.state_id(id).map_or("", StateId::text)
    }

    /// The name that [`bind_summoned`](Self::bind_summoned) gives next.
    pub fn next_summoned_id(&self) -> String {
        Origin::state_id(self.world.summoned.count.wrapping_add(1))
    }

    /// Seeds an enemy's random choices afresh.
    pub fn set_seed(&mut self, id: EnemyId, seed: u64) {
        self.change(id, |enemy, _| enemy.set_seed(seed));
    }

    /// As [`set_seed`](Self::set_seed), and what it has drawn but not yet shown is drawn again. Its
    /// last attack ended `rested` seconds ago.
    pub(crate) fn redraw(&mut self, id: EnemyId, seed: u64, rested: f64) {
        self.set_seed(id, seed);
        self.command(id, |agent| agent.redraw(rested));
    }

    /// Has all that is done only every so often be done in the next step, as in a new fight.
    pub(crate) fn restart_periods(&mut self) {
        (self.crowd.wait, self.turns.spacing_wait) = (0.0, 0.0);
    }

    /// Tells the fight that the game has moved or turned an enemy.
    pub fn place(&mut self, id: EnemyId, position: DVec3, facing: DVec2) {
        self.change(id, |enemy, _| enemy.place(position, facing));
    }

    /// Starts the attack called `attack_id`, or the usual choice, whatever the band and cooldown.
    /// False if the enemy is attacking, hurt, dead or dormant, or has no such attack.
    pub fn start_attack(&mut self, id: EnemyId, attack_id: Option<&str>) -> bool {
        self.command(id, |agent| agent.force_attack(attack_id))
    }

    /// Breaks off an enemy's attack, if it is in one.
    pub fn cancel_attack(&mut self, id: EnemyId) {
        self.change(id, |enemy, world| match enemy.is_puppet() {
            true => enemy.agent(id, world).stop(),
            false => enemy.agent(id, world).abandon_attack(),
        });
    }

    /// Sets a living enemy's health. 0 or less kills it. A value above its maximum raises the maximum.
    pub fn set_health(&mut self, id: EnemyId, health: i64) {
        self.command(id, |agent| agent.set_health(health));
    }

    /// Starts the chase at any distance: of `target`, if one is given.
    pub fn alert(&mut self, id: EnemyId, target: Option<TargetId>) {
        self.command(id, |agent| agent.alert(target));
    }

    /// Has an enemy walk along these points of the floor while it is idle: round and round if the last
    /// is the first, and otherwise to and fro. With none it has no route. A reset keeps it.
    pub fn set_route(&mut self, id: EnemyId, points: &[DVec3]) {
        if self.enemy(id).is_some_and(|enemy| enemy.route() != points) {
            let mut points: Vec<_> =
                points.iter().copied().filter(|&it| it.is_finite() && is_in_level(it)).collect();
            points.dedup();
            self.command(id, |agent| agent.set_route(&points));
        }
    }

    /// Makes an enemy do nothing and take no damage until it is revealed.
    pub fn make_dormant(&mut self, id: EnemyId) {
        self.command(id, |agent| agent.make_dormant());
    }

    /// Lets a dormant enemy make its entrance, `delay` seconds from now.
    pub fn reveal(&mut self, id: EnemyId, delay: f64) {
        self.command(id, |agent| agent.reveal(delay));
    }

    /// Sends an enemy berserk. False if it has no `berserk_only` attack, or cannot act.
    pub fn go_berserk(&mut self, id: EnemyId) -> bool {
        self.command(id, |agent| agent.go_berserk())
    }

    /// Gives an enemy's `reactions` a word. True if one answers it, now or once the enemy is free.
    pub fn notify(&mut self, id: EnemyId, word: &str) -> bool {
        self.command(id, |agent| agent.notify(word))
    }

    /// Has an enemy stand and play the clip of `token` once, in the state that it is in. False if it
    /// is in an attack or any other move, is dead or dormant, or has no such clip.
    pub fn play_action(&mut self, id: EnemyId, token: &str) -> bool {
        self.command(id, |agent| agent.play_action(token))
    }

    /// Puts an enemy in the boss phase of this id. False if it has none such, or is dead.
    pub fn set_boss_phase(&mut self, id: EnemyId, phase: &str) -> bool {
        self.command(id, |agent| agent.set_phase(phase))
    }

    /// Answers a [`Summons`] of `summoner` with the enemy that the game has added for it, which
    /// joins the fight at once.
    pub fn bind_summoned(&mut self, summoner: EnemyId, summons: &Summons, summoned: EnemyId) {
        if self.enemy(summoned).is_some_and(|enemy| enemy.health() > 0) {
            self.set_state_id(summoned, &self.next_summoned_id());
            self.world.summoned.add(summoner, summoned, summons);
            if self.summoners_give_luck
                && let Some([summoner, summoned]) =
                    self.enemies.get_disjoint_mut([summoner, summoned])
            {
                summoned.take_luck_from(summoner);
            }
            if let Some(decoy) = &summons.decoy {
                self.command(summoner, |agent| agent.keep_decoys_for(decoy.life));
                self.command(summoned, |agent| agent.become_decoy());
            } else if self.enemy(summoner).and_then(Enemy::target).is_some() {
                self.alert(summoned, None);
            }
        }
    }

    /// Answers a [`Summons`] whose scene the game cannot make. It is not asked for again.
    pub fn refuse_summons(&mut self, summons: &Summons) {
        self.world.summoned.refuse(&summons.scene);
    }

    /// Answers a [`Cast`] that the game has delivered itself, so that nothing is released.
    pub fn withhold(&mut self, id: EnemyId, cast: &Cast) {
        self.change(id, |enemy, world| enemy.agent(id, world).withhold(cast.run));
    }

    /// Stops or restarts the shots whose enemies had this [`Controls::home`].
    pub fn pause_shots(&mut self, home: u64, paused: bool) {
        self.shots.pause(home, paused);
    }

    /// Ends the shots whose enemies had this [`Controls::home`].
    pub fn remove_shots(&mut self, home: u64) {
        self.shots.remove(home, &mut self.world);
    }

    fn insert(&mut self, make: impl FnOnce(EnemyId, TargetId, &mut World) -> Enemy) -> EnemyId {
        let world = &mut self.world;
        let id = self.enemies.insert_with_key(|id| make(id, world.targets.add_enemy(id), world));
        // So no attack has the serial 1, which saves give to entrances.
        world.serial();
        world.histories.insert(id, History::default());
        self.schedule.add(id);
        self.change(id, |_, _| ());
        id
    }

    fn take_out(&mut self, id: EnemyId) -> Option<Enemy> {
        self.command(id, |agent| agent.let_go());
        self.drop_puppet(id);
        self.end_what_goes_with(id);
        self.world.summoned.forget(id);
        let enemy = self.enemies.remove(id)?;
        self.world.targets.remove(enemy.as_target());
        Some(enemy)
    }

    /// Ends the summons that die with it, and a boss's shots. It is no longer summoned itself.
    pub(super) fn end_what_goes_with(&mut self, id: EnemyId) {
        if self.enemy(id).is_some_and(|enemy| enemy.kit().is_boss()) {
            self.shots.remove_of(id, &mut self.world);
        }
        for summoned in self.world.summoned.remove(id) {
            self.set_health(summoned, 0);
        }
    }

    /// A puppet takes no orders.
    pub(super) fn command<T: Default>(
        &mut self,
        id: EnemyId,
        order: impl FnOnce(&mut Agent) -> T,
    ) -> T {
        if self.puppets.contains_key(id) {
            return T::default();
        }
        self.change(id, |enemy, world| order(&mut enemy.agent(id, world)))
    }

    pub(super) fn change<T: Default>(
        &mut self,
        id: EnemyId,
        change: impl FnOnce(&mut Enemy, &mut World) -> T,
    ) -> T {
        self.schedule.wake(&mut self.enemies, id);
        let Some(enemy) = self.enemies.get_mut(id) else { return T::default() };
        let result = change(enemy, &mut self.world);
        enemy.show_to(&mut self.world.targets);
        enemy.describe_to(&mut self.world.targets);
        self.schedule.set_rank(id, enemy.controls().rank);
        self.follow_deaths();
        result
    }
}
