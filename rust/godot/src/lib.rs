//! The Godot classes: they read the scene, step the core, apply what it decided and emit signals.
//!
//! Scripts run inside many engine calls, and may call back in or free any node. So nothing here is
//! borrowed across such a call, and whatever a script could have freed is checked after it.

mod arguments;
mod characters;
mod convert;
mod editor;
mod nodes;
mod registry;
mod room;
mod scene;
mod settings;
mod sim;
mod space;
mod target;
mod view;
mod warnings;

use godot::init::InitStage;
use godot::prelude::*;

struct EnemyAttacks;

#[gdextension(entry_symbol = enemy_attacks_init)]
unsafe impl ExtensionLibrary for EnemyAttacks {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            settings::declare();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::MainLoop {
            view::clips::forget_lenders();
        }
    }

    fn on_main_loop_frame() {
        registry::follow_saves();
    }
}
