from agentchess.risk import CountryAgent, option


class Bully(CountryAgent):
    """Masses in the continent that is nearest to being ours, and attacks when the odds are good."""

    nerve: float = option(0.7, "the odds that it needs to attack", low=0, high=1)

    def bid(self, country, view):
        if not country.enemies:
            front = [friend for friend in country.friends if friend.enemies]
            if front and country.movable and view.phase in ("attack", "fortify"):
                return 0, country.fortify(front[0])
            return None

        def share(of):
            return sum(view.owners[each] == view.seat for each in of.continent.countries) / len(
                of.continent.countries
            )

        if view.to_place:
            return max(map(share, country.enemies)), country.place(view.to_place)
        prey = [enemy for enemy in country.enemies if country.chance(enemy) > self.nerve]
        if prey and view.phase == "attack":
            return 1, country.attack(max(prey, key=share))
        return None
