"""What the library's calls cost from Python, in steps of the same world."""

import json
import time
from collections.abc import Callable

import gi
import numpy as np

gi.require_version("Carom", "1.0")
from gi.repository import Carom

ROUNDS = 5
CALLS = 100


def body(name: str, x: float, y: float, size: tuple[float, float], motion: str = "dynamic") -> str:
    shapes = [{"type": "box", "size": size}]
    return json.dumps({"id": name, "type": "body", "motion": motion, "position": [x, y], "shapes": shapes})


def start(boxes: int) -> Carom.Simulation:
    """A row of boxes that have fallen asleep, and a wheel that a motor keeps turning."""
    scene = Carom.Scene.new()
    scene.add(body("floor", boxes / 4, -0.5, (boxes, 1), "static"))
    scene.add(body("wheel", -20, 5, (1, 1)))
    scene.add(json.dumps({"id": "axle", "type": "hinge", "b": "wheel", "anchor_a": [-20, 5], "motor_speed": 1,
                          "motor_max": 100}))
    for index in range(boxes):
        scene.add(body(f"box{index}", index / 2, 0.1, (0.2, 0.2)))
    simulation = Carom.Simulation.new(scene)
    simulation.step(120)
    return simulation


def seconds(call: Callable[[int], object], calls: int = CALLS) -> float:
    """The best of several rounds. Each call is given a number of its own."""
    best = float("inf")
    for first in range(0, ROUNDS * calls, calls):
        began = time.process_time()
        for index in range(first, first + calls):
            call(index)
        best = min(best, (time.process_time() - began) / calls)
    return best


def measure_changes(boxes: int) -> None:
    simulation = start(boxes)

    def add_and_remove(index: int) -> None:
        simulation.add(body(f"new{index}", -30 - 2 * (index % 2), 50, (0.2, 0.2)))
        if index > 0:
            simulation.remove(f"new{index - 1}")

    changes: dict[str, Callable[[int], object]] = {
        "set a motor's speed": lambda index: simulation.set_number("axle.motor_speed", 1 + index / 1000),
        "set a mass": lambda index: simulation.set_number("wheel.mass", 1 + index / 1000),
        "set a size": lambda index: simulation.set_number("wheel.shapes.0.size.x", 1 + index / 1000),
        "apply a force": lambda index: simulation.apply_force("wheel", 0, 0, 1),
        "add and remove a body": add_and_remove,
    }
    step = seconds(lambda index: simulation.step(1))
    print(f"{boxes} sleeping boxes, a step of {1000 * step:.3f} ms. A change and a step, in steps:")
    for name, change in changes.items():
        cost = seconds(lambda index: (change(index), simulation.step(1)))
        print(f"  {name:24} {cost / step:5.2f}, {simulation.get_number('world.awake'):.0f} awake")


def measure_reading(boxes: int) -> None:
    simulation = start(boxes)
    names = [f"{name}.{key}" for name in simulation.list_bodies() for key in ("x", "y", "angle")]
    handles = [simulation.find_handle(name) for name in names]
    asleep = seconds(lambda index: simulation.step(1))
    simulation.set_json("world.sleep", "false")
    simulation.set_json("world.quality", "fast")
    awake = seconds(lambda index: simulation.step(1))
    costs = {
        "get_number": seconds(lambda index: [simulation.get_number(name) for name in names], 1),
        "handles": seconds(lambda index: [handle.get() for handle in handles], 1),
        "get_states": seconds(lambda index: np.frombuffer(simulation.get_states().get_data()).reshape(-1, 6)),
    }
    print(f"The poses of {boxes} boxes, in steps awake at fast ({1000 * awake:.3f} ms) and asleep:")
    for name, cost in costs.items():
        print(f"  {name:24} {cost / awake:6.2f} {cost / asleep:7.2f}")


if __name__ == "__main__":
    measure_changes(3000)
    measure_changes(30000)
    measure_reading(3000)
