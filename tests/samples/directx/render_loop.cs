using SharpDX;
using SharpDX.Direct3D11;
using Buffer = SharpDX.Direct3D11.Buffer;

static class Program
{
    const string Source = @"
        float4x4 worldViewProj;
        float4 VS(float4 pos : POSITION) : SV_POSITION { return mul(pos, worldViewProj); }";

    [STAThread]
    static void Main()
    {
        var form = new RenderForm("Crate");
        var desc = new SwapChainDescription() { BufferCount = 1, IsWindowed = true, OutputHandle = form.Handle };
        Device device;
        SwapChain swapChain;
        Device.CreateWithSwapChain(DriverType.Hardware, DeviceCreationFlags.None, desc, out device, out swapChain);
        var context = device.ImmediateContext;
        var constants = new Buffer(device, Utilities.SizeOf<Matrix>(), ResourceUsage.Default, BindFlags.ConstantBuffer, 0, 0, 0);
        context.InputAssembler.PrimitiveTopology = PrimitiveTopology.TriangleList;
        context.VertexShader.SetConstantBuffer(0, constants);
        context.VertexShader.Set(vertexShader);

        var view = Matrix.LookAtLH(new Vector3(0, 2, -5), Vector3.Zero, Vector3.UnitY);
        var proj = Matrix.PerspectiveFovLH((float)Math.PI / 4.0f, form.ClientSize.Width / (float)form.ClientSize.Height, 0.1f, 100.0f);
        var clock = new Stopwatch();
        clock.Start();

        RenderLoop.Run(form, () =>
        {
            var time = clock.ElapsedMilliseconds / 1000.0f;
            context.ClearDepthStencilView(depthView, DepthStencilClearFlags.Depth, 1.0f, 0);
            context.ClearRenderTargetView(renderView, Color.Black);
            var worldViewProj = Matrix.RotationY(time) * view * proj;
            worldViewProj.Transpose();
            context.UpdateSubresource(ref worldViewProj, constants);
            context.Draw(36, 0);
            swapChain.Present(0, PresentFlags.None);
        });
    }
}
