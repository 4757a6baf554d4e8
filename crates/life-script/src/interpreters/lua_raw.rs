//! The parts of Lua that `mlua` offers only as `unsafe`. `docs/performance.md` has what they gain.

#![expect(unsafe_code)]

use std::cell::RefCell;
use std::ffi::c_int;
use std::marker::PhantomData;

use mlua::{Function, Lua, ffi};

use crate::session::{ABORTED, Session};

/// A Lua that cannot outlive the session that it calls.
pub(super) struct Interpreter<'a, 'b> {
    pub lua: Lua,
    pub session: &'a RefCell<&'b mut Session>,
}

impl<'a, 'b> Interpreter<'a, 'b> {
    /// Creates a Lua with its whole standard library, because Golly's package `gplus` needs `debug`.
    pub fn new(session: &'a RefCell<&'b mut Session>) -> Self {
        // SAFETY: With `debug`, a script could corrupt this process on purpose. But a script has the user's rights anyway,
        // and can start any program.
        Self { lua: unsafe { Lua::unsafe_new() }, session }
    }

    /// A `setcell` that [gathers](Session::gather) its cell, or else calls `usual`.
    pub fn quick_setcell(&self, usual: Function) -> mlua::Result<Function> {
        unsafe extern "C-unwind" fn setcell(state: *mut ffi::lua_State) -> c_int {
            // SAFETY: The upvalues are those pushed below, and the session outlives the Lua. A C function has room for 20
            // more values on the stack. This frame has nothing to drop when `lua_call` raises an error.
            unsafe {
                let session = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(2)).cast::<RefCell<&mut Session>>();
                let mut is_number = [0; 3];
                let cell =
                    std::array::from_fn(|at| ffi::lua_tointegerx(state, at as c_int + 1, &raw mut is_number[at]));
                if is_number.contains(&0) || !session.try_borrow_mut().is_ok_and(|mut session| session.gather(cell)) {
                    ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
                    ffi::lua_insert(state, 1);
                    ffi::lua_call(state, ffi::lua_gettop(state) - 1, 0);
                }
            }
            0
        }
        // SAFETY: The stack holds `usual`. The closure replaces it.
        unsafe {
            self.lua.exec_raw(usual, |state| {
                ffi::lua_pushlightuserdata(state, std::ptr::from_ref(self.session).cast_mut().cast());
                ffi::lua_pushcclosure(state, setcell, 2);
            })
        }
    }
}

/// Ends a running Lua from another thread. It sets its hook only then, because a hook that was set from the start would
/// slow every instruction down.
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
