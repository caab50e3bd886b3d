import java.nio.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.Collectors;

import static java.lang.Math.*;

/** Each line of `out` must be the same whether this is run or only read. */
public class Semantics {
    static StringBuilder out = new StringBuilder();
    static int counter;

    static void say(Object value) { out.append(value).append('\n'); }

    interface Shape { int SIDES = 4; float area(); default String kind() { return "shape " + area(); } }

    static abstract class Base implements Shape {
        static final String NAME = "base";
        private int size = 2;
        protected String log = "";
        Base() { this(3); log += "a"; }
        Base(int size) { this.size += size; init(); hook(); }
        private void init() { log += "i" + size + NAME; }
        void hook() { log += "h"; }
        int size() { return size; }
    }

    static class Square extends Base {
        static final String NAME = "square";
        int size = 7;
        { log += "b"; }
        Square() { init(); }
        private void init() { log += "j" + size + NAME; }
        @Override void hook() { super.hook(); log += "H" + size; }
        public float area() { return size * size() * SIDES; }
    }

    enum Face {
        FRONT(1), BACK(-1) { @Override int twice() { return 100; } };
        final int sign;
        Face(int sign) { this.sign = sign; }
        int twice() { return 2 * sign; }
    }

    record Point(float x, float y) {
        Point { x = abs(x); }
        Point plus(Point other) { return new Point(x + other.x, y + other.y()); }
    }

    int offset = 10;
    class Inner { int offset = 1; int sum() { return offset + Semantics.this.offset + outer(); } }
    int outer() { return offset * 100; }

    static String pick(int a) { return "int"; }
    static String pick(float a) { return "float"; }
    static String pick(String a) { return "text"; }
    static String pick(float[] a) { return "floats"; }
    static String pick(short[] a) { return "shorts"; }
    static String pick(Point a) { return "point"; }
    static String pick(Shape a) { return "shape"; }
    static float total(float... terms) { float sum = 0; for (float term : terms) sum += term; return sum; }
    static float half(float a) { return a / 2; }
    static int guarded() { try { return counter++; } finally { counter += 10; } }

    static void numbers() {
        int w = 480, h = 800;
        float truncated = w / h, exact = (float) w / h, late = (float) (w / h);
        say(truncated); say(exact); say(late); say(-7 / 2); say(-7 % 3); say(7.5f % 2); say(half(3));
        say((int) -2.9); say((int) 1e20); say((int) Float.NaN); say((byte) 200); say((short) 70000); say(1f / 0);
        int big = Integer.MAX_VALUE; big++; say(big);
        int scaled = 5; scaled *= 1.5; say(scaled); scaled /= 2; say(scaled);
        say(0xFF00FF00 >> 8); say(0xFF00FF00 >>> 8); say(017 + 0b11 + 1_000L); say(1 + 2 * 3 << 1 & 0xF);
        say((w > 0 ? 1 : 2f) / 2); say(max(1, 0.5f) / 2); say(round(-2.5f)); say(floorMod(-1, 3)); say(abs(-3) / 2);
        say((float) tan(toRadians(45) / 2)); say((float) Math.pow(2, 0.5)); say(0.1f + 0.2);
        char letter = 'a'; letter++; say(letter); say(letter + 1); say("" + 'x' + 1 + 2); say(1 + 2 + "x");
        int i = 0; int[] order = {i++, i++, ++i}; say(order[0] + " " + order[1] + " " + order[2]);
        int[] slots = new int[3]; int k = 0; slots[k++] = k; slots[k] = k++; say(slots[0] + " " + slots[1]);
        int sum = 1; sum += sum++ + sum; say(sum);
    }

    static void arrays() {
        float a[] = new float[4], b[] = a, c[] = a.clone();
        b[1] = 3; say(a[1] + " " + c[1] + " " + (a == b) + (a == c));
        float[][] grid = new float[2][3]; grid[1][2] = 5; say(grid[0][2] + " " + grid[1][2] + " " + grid[0].length);
        int[][] ragged = {{1}, {2, 3}}; say(ragged[1][1] / 2);
        System.arraycopy(a, 0, a, 1, 3); say(a[2]);
        Arrays.fill(c, 2); say(Arrays.copyOf(c, 6)[5] + Arrays.copyOfRange(c, 1, 3)[1]);
        say(total(1, 2) + total(c) + total()); say((new boolean[1])[0]); say((new String[1])[0]);
    }

    static void control() {
        String path = "";
        rows: for (int y = 0; y < 4; y++) {
            for (int x = 0; ; x++) { if (x > y) continue rows; if (y == 3) break rows; path += x; }
        }
        int n = 0; do { n += 2; } while (n < 5);
        switch (n) { case 5: path += "five"; case 6: path += "six"; case 7: path += "seven"; break; default: path += "?"; }
        say(path);
        for (Face face : Face.values()) {
            say(switch (face) { case FRONT -> "f"; default -> { yield "b" + face.ordinal(); } } + face.twice() + face);
        }
        switch ("b") { case "a", "b" -> say("ab"); default -> say("other"); }
        say(guarded() + " " + counter);
    }

    static void objects() {
        Square square = new Square();
        say(square.log); say(square.kind()); say((Object) square instanceof Shape s && s.area() > 0);
        say(new Point(-1, 2).plus(new Point(3, 4)).x()); say(new Semantics().new Inner().sum());
        say(pick(1) + pick(1f) + pick("") + pick(new float[0]) + pick(new short[0]) + pick(new Point(0, 0)) + pick(square));
        final int captured = 6;
        Shape anonymous = new Shape() { float side = captured; public float area() { return side * side; } };
        say(anonymous.kind());
        Function<Float, Float> halve = Semantics::half; Supplier<Square> maker = Square::new;
        BinaryOperator<Integer> add = (x, y) -> x + y + captured;
        say(halve.apply(5f) + add.apply(1, 2) + maker.get().size);
    }

    static void libraries() {
        List<Float> list = new ArrayList<>(Arrays.asList(1f, 2f));
        list.add(0, 4f); list.set(1, 9f); list.remove(2); list.forEach(item -> say(item.intValue()));
        Deque<String> deque = new ArrayDeque<>(); deque.push("a"); deque.push("b"); say(deque.pop() + deque.peek());
        Map<String, Integer> map = new HashMap<>(); map.put("k", 2); say(map.get("k") + " " + map.get("z"));
        say(String.format("#version %d%n%s %.2f", 330, "x", 0.5)); say(String.join("-", " a b ".trim().split("\\s+")));
        say("abcabc".replace("b", "XY").substring(1, 5) + "abc".charAt(1) + "abc".length());
        say(List.of("p", "q").stream().collect(Collectors.joining("+")));
        say("""
            first
              second \
            joined\t"quoted"
            """);
        ByteBuffer bytes = ByteBuffer.allocateDirect(16); bytes.putFloat(1); say(bytes.get(0) + " " + bytes.position());
        FloatBuffer floats = bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(new float[] {1, 2});
        say(bytes.get(7) + " " + floats.capacity() + " " + floats.remaining());
        floats.flip(); say(floats.get() + " " + floats.limit() + " " + floats.slice().get(0));
        float[] shared = {1, 2}; FloatBuffer wrapped = FloatBuffer.wrap(shared); shared[1] = 8; say(wrapped.get(1));
    }

    public static void main(String[] args) {
        numbers(); arrays(); control(); objects(); libraries();
        System.out.print(out);
    }
}
