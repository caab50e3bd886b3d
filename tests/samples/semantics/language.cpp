// Each report() must give the same number here as it does when g++ compiles this file.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <vector>

#define SQUARE(x) x * x
#define PASTE(a, b) a##b
#define FIRST(x, ...) x
#define TWICE(f, ...) (f(__VA_ARGS__) + f(__VA_ARGS__))
#define VERSION 3
#if VERSION > 2 && defined(SQUARE)
const int chosen = 1;
#elif VERSION > 1
const int chosen = 2;
#else
const int chosen = 3;
#endif

typedef float vec4[4];
typedef vec4 mat4x4[4];
typedef struct { float x, y, z; } Point;
typedef union { struct { float x, y; }; float v[2]; } Pair;
struct Packed { unsigned char tag; float position[3]; short id; double weight; };
enum Side { LEFT, RIGHT = 5, TOP };
enum class Mode { Flat, Deep };

namespace maths {
const float half = 0.5f;
inline float scaled(float x) { return x * half; }
namespace inner { int twice(int x) { return 2 * x; } }
}
namespace other { float scaled(float x) { return x * 3; } }

struct Vec {
    float x, y;
    Vec() : x(0), y(0) {}
    Vec(float x, float y = 7) : x(x), y(y) {}
    Vec operator+(const Vec &o) const { return Vec(x + o.x, y + o.y); }
    Vec operator-() const { return {-x, -y}; }
    Vec &operator*=(float s) { x *= s; y *= s; return *this; }
    float &operator[](int i) { return i == 0 ? x : y; }
    static Vec unit() { return Vec(1, 0); }
    static int made;
};
int Vec::made = 4;
Vec operator*(float s, const Vec &v) { return Vec(s * v.x, s * v.y); }

class Grid {
public:
    float m[4] = {1, 2, 3, 4};
    float &operator()(int row, int column) { return m[column * 2 + row]; }
    float &last() { return m[3]; }
    const float *data() const { return m; }
};

class Shape {
public:
    Shape(float size);
    virtual ~Shape() {}
    virtual float area() const { return size; }
    float doubled(float factor = 2) const;
protected:
    float size;
    int sides = 3;
};
class Square : public Shape {
public:
    explicit Square(float size) : Shape(size) { sides = 4; }
    float area() const override { return Shape::area() * this->size + sides; }
};
Square early(3);
Shape::Shape(float size) : size(size) {}
float Shape::doubled(float factor) const { return factor * area(); }

template <typename T> T larger(T a, T b) { return a > b ? a : b; }
int kind(int) { return 1; }
int kind(float) { return 2; }
int kind(const Vec &) { return 3; }
int add(int a, int b) { return a + b; }
int counter() { static int n = 10; return n++; }
int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
void by_reference(float &x, float *y, Point copy) { x += 1; *y += 2; copy.x = 99; }
void identity(mat4x4 m) { for (int i = 0; i < 4; ++i) for (int j = 0; j < 4; ++j) m[i][j] = i == j ? 1.f : 0.f; }
int zeros[3];

int main() {
    int w = 800, h = 600;
    report(w / h); report(-7 / 2); report(-7 % 3); report((float)w / h); report((float)(w / h)); report(float(w) / h);
    report(static_cast<double>(w) / h); report(1 / 2 * 4.0); report(1 << 4 | 3); report(~5 & 15); report(010 + 0x10);
    report((unsigned char)300); report((int)-2.7); report('a' + '\n'); report(1e-3f); report(.5); report(1'000);
    report(SQUARE(1 + 2)); report(PASTE(1, 2)); report(FIRST(4, 5, 6)); report(TWICE(add, 1, 2)); report(chosen);
    report(true && 0); report(!w || h); report(w > h == 1); report(zeros[2]);
    int i = 5; report(i++); report(--i); i *= 1.5; report(i); i /= 2; report(i); float f = 1 / 3; report(f);
    auto a = 1.0f; a = 3; report(a / 2); auto n = 7; n = 2.9; report(n);

    float flat[2][3] = {1, 2, 3, 4}; report(flat[1][0]); report(flat[1][2]); report(sizeof flat); report(sizeof(flat[0]));
    Point points[] = {{1, 2, 3}, {4, 5, 6}}; Point loose[] = {1, 2, 3, 4, 5, 6, 7};
    report(sizeof(points) / sizeof(Point)); report(sizeof(loose)); report(loose[2].x); report((&points[0].x)[4]);
    Point named = {.x = 1, .z = 3}; report(named.y + named.z); Point copy = named; copy.z = 0; report(named.z);
    report(sizeof(Packed)); report(offsetof(Packed, id)); report((size_t) & ((Packed *)0)->weight);
    Pair pair; pair.x = 1; pair.y = 2; report(pair.v[1]);
    float *p = flat[0]; p += 2; report(*p++); report(p[-1] + *p); report(p - flat[0]); report(p != NULL);
    report(*(float *)((char *)points + 16));
    float *heap = (float *)malloc(4 * sizeof *heap); memset(heap, 0, 16); memcpy(heap + 1, flat, 8); report(heap[2] + heap[3]);
    free(heap);
    int *many = new int[3]{7, 8}; report(many[1] + many[2]); delete[] many;
    float x = 1, y = 1; by_reference(x, &y, named); report(x); report(y); report(named.x);
    float &alias = x; alias = 9; report(x); std::swap(x, y); report(x);
    mat4x4 m; identity(m); report(m[2][2] + m[2][1]); report(((float *)m)[5]);

    report(TOP); Mode mode = Mode::Deep; report(mode == Mode::Deep); report(maths::scaled(3)); report(other::scaled(3));
    report(maths::inner::twice(4));
    switch (RIGHT) { case LEFT: report(1); case RIGHT: report(2); case TOP: report(3); break; default: report(4); }
    for (int k = 0; k < 9; k++) { if (k % 2) continue; if (k > 4) break; report(k); }
    do { report(i); } while (i < 0);
    while (i--) report(i);
    report(counter()); report(counter()); report(factorial(6)); report(larger(2, 9)); report(larger(2.5f, 1.0f));
    report(kind(1)); report(kind(1.0f)); report(kind(Vec(1))); int (*function)(int, int) = add; report(function(2, 3));
    auto lambda = [&](float s) { x += s; return x; }; lambda(2); report(x);

    Vec u(x, y), v(2), zero; Vec sum = u + -v + 2 * v + zero; report(sum.x); report(sum.y);
    sum *= 2; sum[1] = 5; report(sum.x + sum.y); report(Vec::unit().x); report(Vec::made); Vec braces{3, 4}; report(braces.y);
    Grid grid; grid(1, 0) = 20; grid.last() += 1; report(grid.data()[1] + grid.m[3]);
    Shape *shape = new Square(2); report(shape->area()); report(shape->doubled()); report(early.doubled(1));
    auto owned = std::make_unique<Square>(5); report(owned->area());

    std::vector<Vec> list = {{1, 2}, Vec(3)}; list.push_back({5, 6}); list.emplace_back(7, 8); report(list.size());
    for (auto &item : list) item.x += 1;
    for (Vec item : list) item.y = 0;
    std::vector<Vec> second = list; second[0].x = 0; report(list[0].x + list.back().y);
    std::vector<float> numbers(3, 1.5f); numbers.insert(numbers.end(), {2, 3}); numbers[0] = 4; report(numbers.data()[4] + numbers[0]);
    std::array<float, 3> three = {1, 2, 3}; auto same = three; same[0] = 5; report(three[0] + three.size());
    std::string text = "ab"; text += "c"; report((text + "d").size()); report(strlen(R"(a\n)"));
    text += 'x'; report(text.size()); for (const char *c = "hi"; *c; c++) report(*c);
    std::map<std::string, int> ages = {{"a", 1}}; ages["b"] += 2; auto older = ages; older["a"] = 9; report(ages["a"] + ages.at("b"));
    auto [px, py, pz] = named; px = 8; report(px + py + pz + named.x);
    report(std::chrono::duration<float>(std::chrono::milliseconds(1500)).count());
    report(std::chrono::duration_cast<std::chrono::seconds>(std::chrono::milliseconds(2500)).count());
    report(std::max(1, 2)); report(std::sqrt(2.0)); report(fmodf(7.5f, 2)); report(atan2(1, -1)); report(abs(-3) / 2);
    return 0;
}
