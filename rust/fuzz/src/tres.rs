#![no_main]

#[path = "../../cli/src/input/tres/mod.rs"]
mod tres;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loaded = tres::Resource::parse(bytes);
    assert_ne!(loaded.value.is_some(), loaded.has_errors());
    if let Some(resource) = loaded.value {
        resource.script();
        // The same bytes serve as the script whose defaults are sought.
        let profile = resource.profile(&String::from_utf8_lossy(bytes)).value;
        assert!(
            profile.is_none_or(|it| it.stats.move_speed.is_finite() && it.stats.move_speed >= 0.0)
        );
    }
});
