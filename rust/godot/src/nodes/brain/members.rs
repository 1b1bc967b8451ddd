//! The constants, signals and setters that both brains have.

/// gdext wants them in one block with a class's `own`, beside its struct.
macro_rules! members {
    ($($own:tt)*) => {
        #[godot_api]
        impl EnemyBrain {
            /// It has noticed no one.
            #[constant]
            const IDLE: i32 = State::Idle as i32;
            /// It is after a target.
            #[constant]
            const CHASING: i32 = State::Chasing as i32;
            /// From the start of a telegraph to the end of the attack's last clip.
            #[constant]
            const ATTACKING: i32 = State::Attacking as i32;
            /// It rests after an attack.
            #[constant]
            const LOAFING: i32 = State::Loafing as i32;
            /// It is staggered.
            #[constant]
            const HURT: i32 = State::Hurt as i32;
            /// It is dead.
            #[constant]
            const DEAD: i32 = State::Dead as i32;

            /// It went from one state to another.
            #[signal]
            fn state_changed(from: i64, to: i64);
            /// It has taken up the fight, against `target`.
            #[signal]
            fn target_noticed(target: Option<Gd<Placed>>);
            /// It has given the fight up.
            #[signal]
            fn target_lost();
            /// The telegraph has begun.
            #[signal]
            fn attack_started(attack_id: GString);
            /// The telegraph is over, and its facing is locked.
            #[signal]
            fn strike_started(attack_id: GString);
            /// The attack can hit from now on. One [signal window_closed] follows.
            #[signal]
            fn window_opened(attack_id: GString);
            /// The attack can no longer hit, though its shots still may.
            #[signal]
            fn window_closed(attack_id: GString);
            /// The attack's last clip is over.
            #[signal]
            fn attack_finished(attack_id: GString);
            /// The attack was broken off.
            #[signal]
            fn attack_cancelled(attack_id: GString);
            /// A hit has been delivered. `hit` has `attack_id`, `kind`, `damage`, `knockback`, `knockdown`,
            /// `technique`, `element`, `status`, `status_duration`, `position` and `direction`.
            #[signal]
            fn hit_landed(target: Option<Gd<Placed>>, hit: VarDictionary);
            /// `target` was invincible when the attack touched it, and is safe from the rest of that attack.
            #[signal]
            fn hit_dodged(target: Option<Gd<Placed>>, hit: VarDictionary);
            /// `target` has blocked the hit, and takes nothing of it.
            #[signal]
            fn hit_blocked(target: Option<Gd<Placed>>, hit: VarDictionary);
            /// `target` has parried the hit. A melee blow's attack is cancelled, and the enemy staggers.
            #[signal]
            fn hit_parried(target: Option<Gd<Placed>>, hit: VarDictionary);
            /// Its attack has reached a `cue` event. `position` is the enemy's.
            #[signal]
            fn cue_reached(cue: GString, position: Vector);
            /// It has called up another enemy, which is in the tree and in the fight.
            #[signal]
            fn summoned(brain: Gd<EnemyBrain>);
            /// A projectile, a bolt, a lob or a hazard has left.
            #[signal]
            fn shot_released(position: Vector);
            /// A shot is gone. `reason` is `contact`, `wall`, `range`, `landed` or `removed`.
            #[signal]
            fn shot_ended(position: Vector, reason: GString);
            /// It has lost `amount` health.
            #[signal]
            fn damaged(amount: i64);
            /// Its health or its maximum has changed, by any cause.
            #[signal]
            fn health_changed(health: i64, max_health: i64);
            /// Its guard has blocked a hit. `details` has `damage`, `taken`, `source` and `part`.
            #[signal]
            fn guarded(details: VarDictionary);
            /// Its poise is used up, and it staggers.
            #[signal]
            fn poise_broken();
            /// One of its parts has no health left.
            #[signal]
            fn part_broken(part: GString);
            /// It has gone from one of its table's `phases` to another.
            #[signal]
            fn boss_phase_changed(from: GString, to: GString);
            /// Its new phase has another model. Swap that in, and call [method refresh].
            #[signal]
            fn form_changed(model_id: GString);
            /// These are the colours of the gems that it now shows.
            #[signal]
            fn gems_changed(colors: PackedStringArray);
            /// It has died, and its death clip has begun.
            #[signal]
            fn died();
            /// Its death clip is over.
            #[signal]
            fn death_finished();

            // A scene may be built on a thread, so until the brain has been in the tree a setter touches
            // nothing but the brain. Signals that a setter causes are emitted at the next step.

            #[func]
            fn set_enemy_data(&mut self, value: Option<Gd<Resource>>) {
                self.enemy_data = value;
                self.unbind();
                if scene::is_editor() {
                    self.base_mut().update_configuration_warnings();
                }
            }

            #[func]
            fn get_assigned_target(&self) -> Option<Gd<Placed>> {
                scene::from_id(self.target_id)
            }

            #[func]
            fn set_assigned_target(&mut self, value: Option<Gd<Placed>>) {
                self.target_id = value.as_ref().map(Gd::instance_id);
                self.retune();
            }

            #[func]
            fn set_target_group(&mut self, value: StringName) {
                self.target_group = value;
                self.retune();
            }

            #[func]
            fn set_faction(&mut self, value: StringName) {
                self.faction = value;
                self.retune();
            }

            #[func]
            fn set_hostile_to(&mut self, value: PackedStringArray) {
                self.hostile_to = value;
                self.retune();
            }

            #[func]
            fn set_autonomous(&mut self, value: bool) {
                self.autonomous = value;
                self.retune();
            }

            #[func]
            fn is_dormant(&self) -> bool {
                self.peek(|enemy| enemy.is_dormant()).unwrap_or(self.dormant)
            }

            #[func]
            fn set_dormant(&mut self, value: bool) {
                self.dormant = value;
                self.change(|fight, id| if value { fight.make_dormant(id) } else { fight.reveal(id, 0.0) });
            }

            #[func]
            fn set_can_attack(&mut self, value: bool) {
                self.can_attack = value;
                self.retune();
            }

            #[func]
            fn set_can_stagger(&mut self, value: bool) {
                self.can_stagger = value;
                self.retune();
            }

            #[func]
            fn set_time_scale(&mut self, value: f64) {
                self.time_scale = value;
                self.retune();
            }

            #[func]
            fn set_damage_scale(&mut self, value: f64) {
                self.damage_scale = value;
                self.retune();
            }

            #[func]
            fn set_seed(&mut self, value: i64) {
                self.seed = value;
                if value != 0 {
                    self.change(|fight, id| fight.set_seed(id, value as u64));
                }
            }

            #[func]
            fn get_animation_player(&self) -> Option<Gd<AnimationPlayer>> {
                scene::from_id(self.player_id)
            }

            #[func]
            fn set_animation_player(&mut self, value: Option<Gd<AnimationPlayer>>) {
                self.player_id = value.as_ref().map(Gd::instance_id);
                self.unbind();
            }

            #[func]
            fn set_clips(&mut self, value: LooseDictionary) {
                self.clips = value;
                self.unbind();
            }

            #[func]
            fn get_muzzle(&self) -> Option<Gd<Placed>> {
                scene::from_id(self.muzzle_id)
            }

            #[func]
            fn set_muzzle(&mut self, value: Option<Gd<Placed>>) {
                self.muzzle_id = value.as_ref().map(Gd::instance_id);
            }

            #[func]
            fn get_patrol_path(&self) -> Option<Gd<Route>> {
                scene::from_id(self.patrol_path_id)
            }

            #[func]
            fn set_patrol_path(&mut self, value: Option<Gd<Route>>) {
                self.patrol_path_id = value.as_ref().map(Gd::instance_id);
                self.unbind();
            }

            #[func]
            fn set_debug_explain(&mut self, value: bool) {
                self.debug_explain = value;
                self.unbind();
            }

            #[func]
            fn set_world_mask(&mut self, value: u32) {
                self.world_mask = value;
                self.retune();
            }

            #[func]
            fn set_navigation_layers(&mut self, value: u32) {
                self.navigation_layers = value;
                self.retune();
            }

            #[func]
            fn get_state_id(&self) -> GString {
                let (Some(stage), node) = (&self.stage, self.base()) else { return self.state_id.clone() };
                let wanted = || stage.wanted_state_id(&node, &self.state_id);
                GString::from(&stage.state_id(node.instance_id()).unwrap_or_else(wanted))
            }

            #[func]
            fn set_state_id(&mut self, value: GString) {
                let Some(stage) = self.stage.clone() else { return self.state_id = value };
                let node = self.base().clone();
                let Some(new) = stage.change_state_id(&node, &value) else { return };
                self.state_id = value;
                if let Some(state_id) = new {
                    let seed = (self.seed == 0).then(|| stage.seed(0, node.instance_id()));
                    self.change(|fight, id| {
                        fight.set_state_id(id, &state_id);
                        seed.into_iter().for_each(|seed| fight.set_seed(id, seed));
                    });
                }
            }

            #[func]
            fn is_puppet(&self) -> bool {
                self.puppetry.is_puppet
            }

            #[func]
            fn set_puppet(&mut self, value: bool) {
                if std::mem::replace(&mut self.puppetry.is_puppet, value) && !value {
                    self.puppetry.state.clear();
                }
                self.follow_puppetry();
            }

            #[func]
            fn get_puppet_state(&self) -> PackedByteArray {
                self.stage.as_ref().zip(self.enemy).map(|(it, id)| it.puppet_state(id)).unwrap_or_default()
            }

            #[func]
            fn set_puppet_state(&mut self, value: PackedByteArray) {
                self.puppetry.state = value;
                self.follow_puppetry();
            }

            $($own)*
        }
    };
}

pub(crate) use members;
