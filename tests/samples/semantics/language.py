import colorsys, copy, ctypes, functools, itertools, math, operator, os.path, random, struct, textwrap
from abc import ABC, abstractmethod
from array import array
from collections import defaultdict, namedtuple
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from math import *
from pathlib import Path
from typing import List, NamedTuple, Optional

report(7 / 2, 7 // 2, -7 // 2, -7 % 3, 7.5 % -2, 2**-1, -2**2, 2**3**2, 1 << 4, ~5, 0x10, 1_000, 1e-3, .5, 6 & 3 | 8)
report(1 < 2 < 3, 3 > 2 > 2, not 0, 0 or 5, 2 and 3, None is None, 1 is not None, 2 in (1, 2), 3 not in [3], True + True)
report(1 if [] else 2, 1 if "" else 2, 1 if {} else 2, round(2.5), round(2.675, 2), int(-2.7), float("1.5"), abs(-3))
report(min(3, 1, 2), max([1, 5], key=lambda v: -v), sum(v * v for v in range(4)), *divmod(-7, 2), pow(2, 5), radians(90))
a = b = [1, 2, 3]
b += [4]
c = a + [5]
a[0], a[-1] = a[-1], a[0]
report(*b, *c[1:-1], *c[::-2], len([0] * 3), a == [4, 2, 3, 1], (1, 2) < (1, 3), [1] == (1,), a.index(3), a.count(2))
rows = [[0] * 2] * 2
rows[0][1] = 7
first, *rest, (x, y) = 1, 2, 3, (4, 5)
t = (1,)
u = t
t += (2,)
report(rows[1][1], first, *rest, x, y, len(u), len(t))
a[1:3] = [9]
del a[0]
a.insert(0, 6); a.extend((7, 8)); a.sort(reverse=True); a.remove(7)
report(*a, a.pop(), *sorted({3, 1, 3}), *reversed(range(3)), *[*a[:1], *map(abs, (-1, -2))], *(v for v in a if v > 6))
table = {"a": 1, (1, 2): 2, **dict(b=3)}
table["a"] += 4
table.setdefault("c", []).append(1)
report(table["a"], table[1, 2], table.get("z", 9), "b" in table, len(table), *{k: v + 1 for k, v in zip("xy", (1, 2))}.values())
for index, (p, q) in enumerate(zip([1, 2], [3, 4]), 1):
    report(index * p * q)
else:
    report(index)
while x:
    x -= 1
    if x == 3:
        continue
    elif x == 1:
        break
    report(x)
else:
    report(-1)
if (n := len(a)) > 1:
    report(n)
match n:
    case 1 | 2: report(10)
    case 3: report(30)
    case _: report(0)

counter = 0
def bump(step=1, *more, scale=1, **named):
    global counter
    counter += (step + sum(more) + len(named)) * scale
    x = 99
    return counter, x
def remember(value, seen=[]):
    seen.append(value)
    return len(seen)
def outer():
    total = 0
    def add(v: float) -> float:
        nonlocal total
        total += v
        return total
    return add
add = outer()
report(*bump(), *bump(1, 2, 3, scale=2, z=1), *bump(**{"step": 2}), x, remember(1), remember(1), add(2), add(3))
def twice(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return 2 * function(*args, **kwargs)
    return wrapper
def evens(limit):
    for v in range(0, limit, 2):
        yield v
    yield from (10, 11)
@contextmanager
def bracket(v):
    report(v)
    try:
        yield v + 1
    finally:
        report(-v)
def leave():
    with bracket(5) as inner, bracket(7):
        return inner
report(*evens(5), leave(), next(evens(3)), functools.reduce(operator.mul, (2, 3, 4)), functools.partial(pow, 2)(3))

class Shape(ABC):
    sides = 0
    double = sides + 2
    made: List[int] = []
    def __init__(self, size):
        self._size = size
        Shape.made.append(1)
    @property
    def size(self):
        return self._size
    @size.setter
    def size(self, value):
        self._size = value * 10
    @abstractmethod
    def area(self): ...
    @classmethod
    def unit(cls):
        return cls(1)
    @staticmethod
    def half(v):
        return v / 2
class Square(Shape):
    sides = 4
    def __init__(self, size, extra: Optional[int] = None):
        super().__init__(size + 1)
        self.extra = extra or 3
    @twice
    def area(self):
        return self.size**2
square = Square.unit()
square.size += 1
square.sides += 1
report(square.area(), square.sides, Square.sides, square.double, square.half(3), len(Shape.made), square.extra)
report(isinstance(square, Shape), isinstance(1.0, (int, str)), hasattr(square, "no"), getattr(square, "no", 4))
@dataclass
class Vec:
    x: float = 0.0
    y: float = 1.0
    tags: list = field(default_factory=list)
    def __add__(self, other): return Vec(self.x + other.x, self.y + other.y)
    def __rmul__(self, k): return Vec(self.x * k, self.y * k)
    def __neg__(self): return -1 * self
    def __matmul__(self, other): return self.x * other.x + self.y * other.y
    def __iter__(self):
        yield self.x
        yield self.y
    def __getitem__(self, i): return (self.x, self.y)[i]
v = w = Vec(y=2)
v += 3 * Vec(1)
report(*v, *-w, v @ w, v[1], v == Vec(3, 5), v != w, copy.deepcopy(v).x)
class Mode(Enum):
    A = auto()
    B = auto()
class Level(IntEnum):
    LOW = 3
class Pair(NamedTuple):
    left: int
    right: int = 5
Point = namedtuple("Point", "x y")
report(Mode.B.value, Mode.A is Mode(1), Mode.A == Mode.B, Level.LOW + 1, *Pair(1), Point(1, y=2).y, Point(3, 4)[0], len(list(Mode)))
class Failure(RuntimeError):
    pass
try:
    raise Failure("no")
except KeyError:
    report(1)
except (RuntimeError, OSError) as error:
    report(2)
finally:
    report(3)
groups = defaultdict(list)
groups[1].append(2)
report(len(groups[1]), *itertools.chain.from_iterable(itertools.product((0, 1), repeat=2)), *colorsys.hsv_to_rgb(0.3, 1, 1))
text = f"{{{x + 1:03d}}} {1.5!r}" "\t" + "%d-%s" % (3, "a") + "{0}{k:.1f}".format(7, k=2)
report(text == "{002} 1.5\t3-a72.0", len(r"\n"), *map(float, " v 1 2.5 ".strip().split()[1:]), "a/b".replace("/", "--") == "a--b")
report(textwrap.dedent("\n  a\n   b\n") == "\na\n b\n", ",".join(["a", "b"])[1:] == ",b", len("a\nb\n".splitlines()), "b" in "abc")
report(os.path.basename(os.path.join("a", "b")) == "b", (Path("a") / "b.c").name == "b.c", (Path(__file__).parent / "x.y").suffix == ".y")
floats = array("f", [0.1, 2])
floats.extend((3, 4))
cells = (ctypes.c_float * 3)(1, 2)
report(*floats, floats.itemsize, len(floats.tobytes()), *cells, ctypes.sizeof(cells), ctypes.sizeof(ctypes.c_uint), ctypes.c_int(4).value)
report(*struct.unpack("<2fH", struct.pack("<2fH", 1, 2, 3)), struct.calcsize("3f"))
random.seed(4)
report(random.random(), random.uniform(1, 2), random.randint(1, 100), random.choice([1, 2, 3]))
