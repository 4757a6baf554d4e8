"""Golly's script commands, without a window. `docs/scripts.md` of `life` says where they differ."""

import sys as _sys

from life._core import _Golly

_session = _Golly()
globals().update(_session.commands())
answer, getpattern, setpattern = _session.answer, _session.getpattern, _session.setpattern
setcell = _session.setcell
_sys.path.extend(_session.packages())
