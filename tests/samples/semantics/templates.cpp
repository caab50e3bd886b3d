#include <vector>

template <typename T> T half(T value) { T two = 2; return value / two; }
template <typename T, int N = 2> T times(T value) { return value * N; }

template <typename T> struct Vec3 {
    union { struct { T x, y, z; }; T at[3]; };
    Vec3(T a = 0, T b = 0, T c = 0) : x(a), y(b), z(c) {}
    Vec3<T> operator/(T divisor) const { return Vec3<T>(x / divisor, y / divisor, z / divisor); }
    static Vec3 ones() { return Vec3(1, 1, 1); }
    template <typename U> Vec3<U> as() const { return Vec3<U>(x, y, z); }
    T sum() const;
};
template <typename T> T Vec3<T>::sum() const { return at[0] + at[1] + at[2]; }
template <typename T> T dot(const Vec3<T> &a, const Vec3<T> &b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
template <typename T> Vec3<T> operator*(const Vec3<T> &a, T s) { return Vec3<T>(a.x * s, a.y * s, a.z * s); }
template <typename T> T mean(const std::vector<T> &all) { T sum = 0; for (T each : all) sum += each; return sum / 2; }
typedef Vec3<float> Vec3f;
template <typename T> using Point = Vec3<T>;

template <class T, int Rows, int Columns> class Grid {
public:
    T cells[Rows * Columns];
    T &operator()(int row, int column) { return cells[row * Columns + column]; }
};

struct Named { int id; Named(int id) : id(id) {} int twice() { return 2 * id; } };
struct Sized { float size; Sized(float size) : size(size) {} virtual float area() { return size * size; } };
struct Tile : Named, Sized {
    float depth = 4;
    Tile() : Named(3), Sized(1.5f) {}
    float area() override { return Sized::area() + Sized::size + depth; }
};
float size_of(Sized copy) { return copy.size; }

int main() {
    report(half(3)); report(half(3.0f)); report(half<float>(3)); report(times(1.5)); report((times<int, 5>(3)));
    report((Vec3<int>(3, 5, 7) / 2).sum());
    report((Vec3f(3, 5, 7) / 2).sum());
    report((Vec3<int>(3, 5, 7).as<float>() / 2).y);
    report(dot(Vec3<float>::ones(), Point<float>(1, 2, 3) * 0.5f));
    std::vector<float> numbers = {1, 2};
    report(mean(numbers));
    Grid<double, 2, 3> grid;
    grid(1, 2) = 7;
    report(grid.cells[5] / 2); report(sizeof(grid));
    Tile tile;
    Sized *sized = &tile;
    report(tile.twice()); report(tile.size); report(sized->area()); report(size_of(tile));
}
