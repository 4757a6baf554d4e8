//! The parts of Lua that `mlua` offers only as `unsafe`. `docs/performance.md` has what they gain.

#![expect(unsafe_code)]

use std::marker::PhantomData;

use mlua::{Lua, ffi};

use crate::session::ABORTED;

/// A Lua with its whole standard library. Golly's package `gplus` needs `debug`.
pub(super) fn new_lua() -> Lua {
    // SAFETY: With `debug`, a script could corrupt this process on purpose. But a script has the user's rights anyway,
    // and can start any program.
    unsafe { Lua::unsafe_new() }
}

/// Ends a running Lua from another thread. A hook that was set from the start would slow every instruction down.
pub(super) struct Interrupter<'a>(*mut ffi::lua_State, PhantomData<&'a Lua>);

// SAFETY: The other thread calls only `lua_sethook`, which Lua allows at any moment of a run: its own interpreter calls
// it from a signal handler. The borrow keeps the state alive.
unsafe impl Send for Interrupter<'_> {}

impl<'a> Interrupter<'a> {
    pub fn of(lua: &'a Lua) -> Self {
        Self(lua.exec_raw_lua(|raw| raw.state()), PhantomData)
    }

    /// From now on every instruction raises an error, so that no `pcall` can keep the script going.
    pub fn interrupt(self) {
        unsafe extern "C-unwind" fn raise(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
            // SAFETY: A hook has room on the stack and may raise an error. This frame has nothing to drop.
            unsafe {
                ffi::lua_pushlstring(state, ABORTED.as_ptr().cast(), ABORTED.len());
                ffi::lua_error(state)
            }
        }
        // SAFETY: See `Send` above.
        unsafe { ffi::lua_sethook(self.0, Some(raise), ffi::LUA_MASKCOUNT, 1) }
    }
}
