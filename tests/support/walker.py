"""Someone who goes through every menu, and prefers what they have not tried."""

from collections import defaultdict

MENUS = ("more", "settings", "rules", "faces", "copies", "highest", "hits", "aim")


class Walker:
    """Goes through each list from its top or its bottom, and finds its way back to what is left.

    Like a person, it gives the same answer when one row after another asks the same question.
    """

    def __init__(self, luck, rows, values):
        """`rows` and `values` are 1 to begin that kind of list at its top, or -1."""
        self.luck = luck
        self.rows = rows
        self.values = values
        self.offered = {}  # by screen
        self.leads_to = defaultdict(dict)  # by screen, and then by what was done there
        self.last_answer = {}
        self.row_was_new = False
        self.came_from = None

    def untried(self, screen_id):
        return [way for way in self.offered[screen_id] if way not in self.leads_to[screen_id]]

    def way_to_something_new(self, screen_id):
        queue = [(after, way) for way, after in self.leads_to[screen_id].items()]
        seen = {screen_id}
        for at, first_way in queue:
            if at in MENUS and at not in self.offered:  # A restart closed it as it opened.
                return first_way
            if at not in seen and at in self.offered:
                if self.untried(at):
                    return first_way
                seen.add(at)
                queue += [(after, first_way) for after in self.leads_to[at].values()]
        return None

    def next_way(self, screen):
        gestures = [name for name in ("tap", "hold") if getattr(screen, name)]
        is_of_values = any(way.startswith(f"{screen.id}_") for way in screen.options)
        ways = list(screen.options or gestures)[:: self.values if is_of_values else self.rows]
        self.offered[screen.id] = sorted(ways, key=lambda way: way in ("back", "no"))
        habit = self.last_answer.get(screen.id)
        leads_back = habit in ways and self.leads_to[screen.id][habit] == self.came_from
        if self.row_was_new and leads_back and self.came_from != screen.id:
            return habit
        way = next(iter(self.untried(screen.id)), None) or self.way_to_something_new(screen.id)
        return way if way in ways and self.luck.random() < 0.97 else self.luck.choice(ways)

    def step(self, rig):
        screen = rig.screen
        way = self.next_way(screen)
        rig.choose(way) if screen.options else getattr(rig, way)()
        self.row_was_new = way not in self.leads_to[screen.id]
        self.leads_to[screen.id][way] = rig.screen.id
        self.last_answer[screen.id] = way
        self.came_from = screen.id

    def menus_left(self):
        return [menu for menu in MENUS if menu not in self.offered or self.untried(menu)]
