"""Game windows over busy scenes, and audio plug-ins: the screens least like any desktop toolkit's."""

from .. import pictures, words
from ..recipes import Recipes, Widget
from . import web_styles
from .base import serve
from .browser import tag
from .web import WebScreens


class GameScreens(WebScreens):
    """Draws recipes of its own as web pages."""

    LOOKS = (web_styles.arcade, web_styles.arcade, web_styles.invented, web_styles.motif)

    def recipe(self) -> Widget:
        recipes = Recipes(self.rng)
        if recipes.chance(0.5):
            return recipes.plugin()
        contents = self.rng.choice([self.button_wall, self.button_wall, self.launcher])(recipes)
        return Widget("scene", children=[contents]) if recipes.chance(0.6) else contents

    def command(self, recipes: Recipes) -> Widget:
        return Widget("button", words.title(self.rng, 3), states=recipes.states(disabled=0.1), grows=True)

    def button_wall(self, recipes: Recipes) -> Widget:
        packing = recipes.states(tight=0.6)
        rows = [
            Widget("row", children=[self.command(recipes) for _ in recipes.count(1, 2)], states=packing)
            for _ in recipes.count(2, 7)
        ]
        title = Widget("label", words.title(self.rng), states={"centred"})
        return Widget("column", children=[title, Widget("column", children=rows, states=packing)])

    def launcher(self, recipes: Recipes) -> Widget:
        commands = [self.command(recipes) for _ in recipes.count(3, 8)]
        for command in commands:
            command.grows = False
        body = Widget("row", children=[recipes.pane(), Widget("column", children=commands)])
        return Widget("column", children=[recipes.control_row(), body])

    def scene(self, recipe: Widget) -> str:
        picture = pictures.photo(self.rng, 640, 480)
        backdrop = tag("img", "", "image", src=picture, style="position: absolute; inset: 0; width: 100%; height: 100%")
        window = tag(
            "div", self.inside(recipe), "cover", class_="window", style="position: relative; border: 2px outset #999"
        )
        return tag("div", backdrop + window, style="position: relative; padding: 70px 90px")


if __name__ == "__main__":
    serve(GameScreens)
