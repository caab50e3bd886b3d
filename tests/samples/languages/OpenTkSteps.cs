using System;
using OpenTK.Graphics.OpenGL4;
using OpenTK.Mathematics;
using OpenTK.Windowing.Desktop;

namespace Steps
{
    public class Camera
    {
        private float _fov = MathHelper.PiOver4;
        public Vector3 Position { get; set; } = new(1f, 2f, 5f);
        public float Fov { get => MathHelper.RadiansToDegrees(_fov); set { _fov = MathHelper.DegreesToRadians(value); } }
        public Matrix4 View => Matrix4.LookAt(Position, Vector3.Zero, Vector3.UnitY);
        public Matrix4 Lens(float aspect) => Matrix4.CreatePerspectiveFieldOfView(_fov, aspect, 0.1f, 100f);
    }

    public class Game : GameWindow
    {
        #region Fields
        const string VertexSource = @"#version 330 core
layout(location = 0) in vec3 corner;
uniform mat4 model;
uniform mat4 view;
uniform mat4 projection;
void main() { gl_Position = vec4(corner, 1.0) * model * view * projection; }";
        const string FragmentSource = "#version 330 core\nout vec4 c;\nvoid main() { c = vec4(1.0); }";
        readonly Vector3[] _corners = { new(-1, -1, 0), new(1, -1, 0), new(1, 1, 0), new(-1, 1, 0) };
        readonly uint[] _indices = [0, 1, 2, 2, 3, 0];
        int _program, _array, _buffer;
        Camera _camera;
        #endregion

        public Game(GameWindowSettings a, NativeWindowSettings b) : base(a, b) { }

        static int Compile(ShaderType type, string source)
        {
            var shader = GL.CreateShader(type);
            GL.ShaderSource(shader, source);
            GL.CompileShader(shader);
            GL.GetShader(shader, ShaderParameter.CompileStatus, out var status);
            if (status != (int)All.True) throw new Exception($"No: {GL.GetShaderInfoLog(shader)}");
            return shader;
        }

        protected override void OnLoad()
        {
            base.OnLoad();
            GL.ClearColor(Color4.CornflowerBlue);
            GL.Enable(EnableCap.DepthTest);
            _camera = new Camera { Fov = 50f };
            _program = GL.CreateProgram();
            GL.AttachShader(_program, Compile(ShaderType.VertexShader, VertexSource));
            GL.AttachShader(_program, Compile(ShaderType.FragmentShader, FragmentSource));
            GL.LinkProgram(_program);
            _array = GL.GenVertexArray();
            GL.BindVertexArray(_array);
            GL.GenBuffers(1, out _buffer);
            GL.BindBuffer(BufferTarget.ArrayBuffer, _buffer);
            GL.BufferData(BufferTarget.ArrayBuffer, (IntPtr)(_corners.Length * Vector3.SizeInBytes), _corners, BufferUsageHint.StaticDraw);
            GL.BindBuffer(BufferTarget.ElementArrayBuffer, GL.GenBuffer());
            GL.BufferData(BufferTarget.ElementArrayBuffer, _indices.Length * sizeof(uint), _indices, BufferUsageHint.StaticDraw);
            GL.VertexAttribPointer(0, 3, VertexAttribPointerType.Float, false, 3 * sizeof(float), 0);
            GL.EnableVertexAttribArray(0);
        }

        protected override void OnResize(ResizeEventArgs e) => GL.Viewport(0, 0, e.Width, e.Height);

        protected override void OnUpdateFrame(FrameEventArgs e)
        {
            if (KeyboardState.IsKeyDown(Keys.Escape)) Close();
        }

        protected override void OnRenderFrame(FrameEventArgs e)
        {
            GL.Clear(ClearBufferMask.ColorBufferBit | ClearBufferMask.DepthBufferBit);
            GL.UseProgram(_program);
            Set("view", _camera.View);
            Set("projection", _camera.Lens(Size.X / (float)Size.Y));
            for (int i = 0; i < 2; i++)
            {
                Set("model", Matrix4.CreateRotationY(0.5f) * Matrix4.CreateTranslation(i, 0, -i));
                GL.DrawElements(PrimitiveType.Triangles, _indices.Length, DrawElementsType.UnsignedInt, 0);
            }
            SwapBuffers();
        }

        void Set(string name, Matrix4 data) => GL.UniformMatrix4(GL.GetUniformLocation(_program, name), true, ref data);

        static void Main()
        {
            var settings = new NativeWindowSettings { ClientSize = new Vector2i(900, 500), Title = "Steps" };
            using (var game = new Game(GameWindowSettings.Default, settings)) { game.Run(); }
        }
    }
}
