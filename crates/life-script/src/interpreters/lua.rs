//! Lua 5.4, built in.

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Result, anyhow};
use mlua::{Function, IntoLua, Lua, MultiValue, Table, Value as LuaValue};

use super::lua_raw::{Interpreter, Interrupter};
use super::watch::with_forced_end;
use crate::commands::commands;
use crate::folders::with_separator;
use crate::session::{ABORTED, Session};
use crate::value::Value;

/// Returns the error that the script has raised, if any.
pub(super) fn run(session: &mut Session, path: &Path) -> Result<Option<String>> {
    let outer_folder = std::env::current_dir();
    std::env::set_current_dir(&session.folders.script)?;
    let (cancel, session) = (session.cancel.clone(), RefCell::new(session));
    let interpreter = Interpreter::new(&session);
    let interrupter = Interrupter::of(&interpreter.lua);
    let raised = with_forced_end(cancel, move || interrupter.interrupt(), || run_in(&interpreter, path));
    // Closing Lua flushes the files that the script has left open.
    drop(interpreter);
    outer_folder.and_then(std::env::set_current_dir).ok();
    raised.map_err(|error| anyhow!("{error}"))
}

fn run_in(interpreter: &Interpreter<'_, '_>, path: &Path) -> mlua::Result<Option<String>> {
    let Interpreter { lua, session } = interpreter;
    let folders: Vec<_> =
        session.borrow().folders.packages("Lua").iter().map(|folder| with_separator(folder)).collect();
    let stop = session.borrow().cancel.clone();
    lua.scope(|scope| {
        let table = lua.create_table()?;
        for command in commands() {
            let call = move |lua: &Lua, arguments: MultiValue| {
                let arguments: Vec<_> = arguments.into_iter().map(from_lua).collect();
                let (is_done, results) = match session.borrow_mut().call(command, &arguments) {
                    Ok(Value::Nothing) => (true, Vec::new()),
                    Ok(Value::Several { tuple }) => (true, tuple),
                    Ok(result) => (true, vec![result]),
                    Err(error) => (false, vec![error.to_string().into()]),
                };
                [is_done.into()]
                    .into_iter()
                    .chain(results)
                    .map(|result| to_lua(result, lua))
                    .collect::<mlua::Result<MultiValue>>()
            };
            table.set(command.name, scope.create_function(call)?)?;
        }
        let is_stopped = scope.create_function(|_, ()| Ok(stop.is_cancelled()))?;
        let set_exit_status = scope.create_function(|_, status| {
            session.borrow_mut().exit_status = status;
            Ok(())
        })?;
        let quick_setcell = scope.create_function(|_, usual| interpreter.quick_setcell(usual))?;
        lua.load(include_str!("prelude.lua")).set_name("=life").call::<()>((
            table,
            folders,
            is_stopped,
            set_exit_status,
            quick_setcell,
            ABORTED,
        ))?;

        let [pcall, dofile] = ["pcall", "dofile"].map(|name| lua.globals().get::<Function>(name));
        let (has_ended_well, error): (bool, LuaValue) = pcall?.call((dofile?, path))?;
        (!has_ended_well).then(|| error.to_string()).transpose()
    })
}

/// Converts a Lua value. An unsupported value becomes an empty `Value::Texts`, which every command refuses.
fn from_lua(value: LuaValue) -> Value {
    match value {
        LuaValue::Nil => Value::Nothing,
        LuaValue::Boolean(flag) => flag.into(),
        LuaValue::Integer(number) => number.into(),
        LuaValue::Number(number) => number.into(),
        LuaValue::String(text) => text.to_string_lossy().into(),
        LuaValue::Table(table) => numbers_in(&table).map_or(Value::Texts(Vec::new()), Value::Numbers),
        _ => Value::Texts(Vec::new()),
    }
}

fn numbers_in(table: &Table) -> mlua::Result<Vec<i64>> {
    let mut numbers = Vec::with_capacity(table.raw_len());
    table.for_each_value(|number| {
        numbers.push(number);
        Ok(())
    })?;
    Ok(numbers)
}

fn to_lua(value: Value, lua: &Lua) -> mlua::Result<LuaValue> {
    match value {
        Value::Nothing | Value::Several { .. } => Ok(LuaValue::Nil),
        Value::Flag(flag) => flag.into_lua(lua),
        Value::Whole(number) => number.into_lua(lua),
        Value::Fraction(number) => number.into_lua(lua),
        Value::Text(text) => text.into_lua(lua),
        Value::Numbers(numbers) => numbers.into_lua(lua),
        Value::Texts(texts) => texts.into_lua(lua),
    }
}
