private static unsafe void OnRender(double seconds)
{
    Gl.Enable(EnableCap.DepthTest);
    Gl.Clear((uint) (ClearBufferMask.ColorBufferBit | ClearBufferMask.DepthBufferBit));
    Gl.UseProgram(program);
    var model = Matrix4x4.CreateRotationY(0.5f) * Matrix4x4.CreateTranslation(0, 0, -1);
    var view = Matrix4x4.CreateLookAt(new Vector3(0, 1, 4), Vector3.Zero, Vector3.UnitY);
    var projection = Matrix4x4.CreatePerspectiveFieldOfView(MathHelper.DegreesToRadians(45f), 16f / 9f, 0.1f, 100f);
    var mvp = model * view * projection;
    Gl.UniformMatrix4(Gl.GetUniformLocation(program, "uMvp"), 1, false, (float*) &mvp);
    Gl.BindVertexArray(vao);
    Gl.DrawArrays(PrimitiveType.Triangles, 0, 36);
}
