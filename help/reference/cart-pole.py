"""Balances a pole on a cart, and fails if it falls."""

import json
import sys

import gi
import numpy as np

gi.require_version("Carom", "1.0")
from gi.repository import Carom

SECONDS = 15
STEPS_A_SECOND = 60

# Newtons for each of the cart's x and vx, and the pole's angle and angular velocity.
GAINS = np.array([2.0, 4.0, -45.0, -10.0])


def box(width: float, height: float, above: float = 0) -> list[dict[str, object]]:
    return [{"type": "box", "size": [width, height], "offset": [0, above]}]


def build() -> Carom.Simulation:
    scene = Carom.Scene.new()
    for entry in (
        {"id": "cart", "type": "body", "mass": 1, "shapes": box(0.4, 0.2)},
        {"id": "pole", "type": "body", "mass": 0.1, "shapes": box(0.04, 1, above=0.5)},
        {"id": "rail", "type": "slider", "b": "cart", "axis": [1, 0]},
        {"id": "pivot", "type": "hinge", "a": "cart", "b": "pole"},
    ):
        scene.add(json.dumps(entry))
    scene.set_number("pole.angle", 0.2)
    return Carom.Simulation.new(scene)


def main() -> int:
    simulation = build()
    row = {name: index for index, name in enumerate(simulation.list_bodies())}
    lean = simulation.find_handle("pole.angle")

    for _ in range(SECONDS * STEPS_A_SECOND):
        states = np.frombuffer(simulation.get_states().get_data()).reshape(-1, 6)
        cart, pole = states[row["cart"]], states[row["pole"]]
        force = GAINS @ [cart[0], cart[3], pole[2], pole[5]]
        simulation.apply_force("cart", force, 0, 0)
        simulation.step(1)

    x = simulation.get_number("cart.x")
    print(f"After {SECONDS} s the pole leans {lean.get():.5f} rad, and the cart is at {x:.4f} m.")
    return 0 if abs(lean.get()) < 0.005 and abs(x) < 0.02 else 1


if __name__ == "__main__":
    sys.exit(main())
