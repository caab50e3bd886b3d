protected override void OnLoad(EventArgs e)
{
    base.OnLoad(e);
    GL.ClearColor(System.Drawing.Color.Black);
    GL.Enable(EnableCap.DepthTest);
}

protected override void OnResize(EventArgs e)
{
    GL.Viewport(ClientRectangle);
    Matrix4 projection;
    Matrix4.CreatePerspectiveFieldOfView((float)Math.PI / 4, Width / (float)Height, 1f, 64f, out projection);
    GL.MatrixMode(MatrixMode.Projection);
    GL.LoadMatrix(ref projection);
}

protected override void OnRenderFrame(FrameEventArgs e)
{
    GL.Clear(ClearBufferMask.ColorBufferBit | ClearBufferMask.DepthBufferBit);
    Matrix4 modelview = Matrix4.LookAt(0, 1, 5, 0, 0, 0, 0, 1, 0);
    GL.MatrixMode(MatrixMode.Modelview);
    GL.LoadMatrix(ref modelview);
    GL.Rotate(20f, Vector3.UnitY);
    GL.Begin(PrimitiveType.Triangles);
    foreach (var z in new[] { 0.5f, -0.5f })
    {
        GL.Color3(Color.Red);
        GL.Vertex3(-1f, -1f, z);
        GL.Vertex3(new Vector3(1f, -1f, z));
        GL.Vertex3(z, 1f, -z);
    }
    GL.End();
    SwapBuffers();
}
