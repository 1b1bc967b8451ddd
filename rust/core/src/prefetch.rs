//! A large crowd does not fit the processor's cache, and a step would mostly wait for memory.

const CACHE_LINE: usize = 64;

/// Has the processor load `value` while it works on something else. It changes no result.
pub fn prefetch<T>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    for offset in (0..size_of::<T>() + CACHE_LINE - 1).step_by(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(offset));
    }
}
