public class ColorShader
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct MatrixBuffer
    {
        public Matrix world;
        public Matrix view;
        public Matrix projection;
    }

    private Matrix projectionMatrix;
    public Buffer ConstantBuffer { get; set; }

    public void Initialize(int width, int height)
    {
        projectionMatrix = Matrix.PerspectiveFovLH(MathUtil.DegreesToRadians(60), (float)width / height, 0.1f, 1000f);
    }

    public void Render(DeviceContext context)
    {
        Matrix viewMatrix = Matrix.LookAtLH(new Vector3(3, 2, -8), new Vector3(0, 0, 0), Vector3.Up);
        Matrix worldMatrix = Matrix.Scaling(2) * Matrix.Translation(0, 0.5f, 0);
        var data = new MatrixBuffer()
        {
            world = Matrix.Transpose(worldMatrix),
            view = Matrix.Transpose(viewMatrix),
            projection = Matrix.Transpose(projectionMatrix)
        };
        DataStream stream;
        context.MapSubresource(ConstantBuffer, MapMode.WriteDiscard, MapFlags.None, out stream);
        stream.Write(data);
        context.UnmapSubresource(ConstantBuffer, 0);
        context.VertexShader.SetConstantBuffer(0, ConstantBuffer);
        context.DrawIndexed(36, 0, 0);
    }
}
