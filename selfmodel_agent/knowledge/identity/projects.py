"""Projects, from the proper names in messages, and the renames that join them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from selfmodel_agent.knowledge.identity.entity import Entity, Groups, Join
from selfmodel_agent.knowledge.identity.lexicon import Lexicon, name_key
from selfmodel_agent.knowledge.identity.naming import is_explicit, is_settled, may_name
from selfmodel_agent.knowledge.identity.observations import NameUse, Said

_DAY = 86_400
_TEAMS = frozenset({"team", "eng", "engineering", "ops", "operations", "department", "dept", "group", "squad", "staff"})


def find_projects(
    names: Sequence[NameUse], namings: Sequence[Said], channels: Iterable[str], decided: Mapping[tuple[str, str], bool]
) -> tuple[list[Entity], Groups]:
    """Takes the proper names that are not people's."""
    uses = {_key(use): use for use in names}
    in_channels = Lexicon((use.name, key) for key, use in uses.items())
    projects = {key for title in channels for mention in in_channels.scan(title) for key in mention.meanings}
    projects = {key for key, use in uses.items() if _is_project(use, has_channel=key in projects)}
    renames = list(_renames(Lexicon((use.name, use) for use in uses.values()), namings, projects))
    projects |= {key for join in renames for key in (join.left, join.right)}
    groups = Groups((key for key in uses if key in projects), renames, decided)
    found = []
    for keys in groups.all():
        latest, *earlier = (use.name for use in sorted((uses[key] for key in keys), key=lambda use: -use.first))
        found.append(Entity(keys[0], "project", latest, tuple(earlier), parts=tuple(keys)))
    return found, groups


def _is_project(use: NameUse, *, has_channel: bool) -> bool:
    """Teams have channels and roadmaps too, and so do the abbreviations of a trade."""
    if not use.is_proper or name_key(use.name)[-1] in _TEAMS or (use.name.isupper() and not has_channel):
        return False
    return use.work + has_channel >= 2


def _renames(names: Lexicon[NameUse], namings: Iterable[Said], projects: set[str]) -> Iterator[Join]:
    for said in namings:
        # A word in lower case is taken for a name only if it is known to be a project's.
        named = {
            use: None
            for mention in names.scan(said.sentence)
            if _key(use := mention.meanings[0]) in projects or said.sentence[mention.start : mention.end].istitle()
        }
        if len(named) > 2:
            named = {use: None for use in named if _key(use) in projects or use.first == said.time}
        if len(named) != 2:
            continue
        old, new = sorted(named, key=lambda use: use.first)
        explicit, fresh = is_explicit(said.sentence), said.time - new.first < 7 * _DAY
        takes_over = old.last - said.time <= (new.last - said.time) / 2
        suggested = (fresh and may_name(said.sentence)) or (takes_over and new.first == said.time)
        if (explicit and (fresh or _key(old) in projects)) or (suggested and {_key(old), _key(new)} <= projects):
            # Two names that were both in use, and both stay so, are more likely two things.
            sure = explicit and is_settled(said.sentence) and (fresh or takes_over)
            yield Join(_key(old), _key(new), f"a message says: {said.sentence}", sure, said.source_id)


def _key(use: NameUse) -> str:
    return "project:" + " ".join(name_key(use.name))
