import life
import pytest


def test_find_lists_each_pattern_once():
    findings = life.find(period=4, move=(1, 1), box=(4, 4), count=None)
    assert findings.exhausted
    assert [find.identify().objects[0].apgcode for find in findings.found] == ["xq4_153"]
    assert not life.find(period=19, box=(30, 30), time_limit=0.05).exhausted
    with pytest.raises(ValueError, match="too large"):
        life.find(period=1000, box=(1000, 1000))


def test_a_parent_of_a_word_becomes_it():
    word = life.lettering("Hi")
    assert life.parents(word).found[0].advance(1) == word
    assert life.parents(word.with_rule("B/S")).garden_of_eden


def test_a_profile_has_the_period_of_each_cell():
    profile = life.Pattern.parse("3o!").profile()
    assert (profile.box, profile.mod, sorted(profile.cell_periods.values())) == ((3, 3), 1, [1, 2, 2, 2, 2])
    assert profile.rule_range[0] == life.Rule("B3i/S2i")
    assert life.load("gosper-glider-gun").profile() is None
