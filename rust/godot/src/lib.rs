//! The Godot classes: they read the scene, step the core, apply what it decided and emit signals.

use godot::prelude::*;

struct EnemyAttacks;

#[gdextension(entry_symbol = enemy_attacks_init)]
unsafe impl ExtensionLibrary for EnemyAttacks {}
