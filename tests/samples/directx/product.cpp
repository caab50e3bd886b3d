static const char kShader[] =
    "cbuffer PerObject { float time; float4x4 worldViewProj; };\n"
    "void main(float3 pos : POSITION, float4 tint : COLOR, out float4 clip : SV_Position, out float4 c : COLOR) {\n"
    "    clip = mul(float4(pos, 1.0f), worldViewProj);\n"
    "    c = tint;\n"
    "}\n";

class Box
{
public:
    void OnResize(int width, int height)
    {
        DirectX::XMMATRIX P = DirectX::XMMatrixPerspectiveFovRH(0.25f * DirectX::XM_PI, float(width) / height, 1.0f, 1000.0f);
        DirectX::XMStoreFloat4x4(&mProj, P);
    }

    void Draw()
    {
        using namespace DirectX;
        static const XMVECTORF32 eye = { { { 3.0f, 2.0f, 5.0f, 0.0f } } };
        XMMATRIX view = XMMatrixLookAtRH(eye, XMVectorZero(), XMVectorSet(0, 1, 0, 0));
        XMMATRIX world = XMMatrixScaling(2, 2, 2) * XMMatrixTranslation(0, 0.5f, 0);
        XMMATRIX proj = XMLoadFloat4x4(&mProj);
        ObjectConstants constants;
        XMStoreFloat4x4(&constants.worldViewProj, XMMatrixTranspose(world * view * proj));
        mContext->UpdateSubresource(mBuffer.Get(), 0, nullptr, &constants, 0, 0);
        mContext->VSSetConstantBuffers(0, 1, mBuffer.GetAddressOf());
        mContext->DrawIndexed(36, 0, 0);
    }

private:
    Microsoft::WRL::ComPtr<ID3D11DeviceContext> mContext;
    Microsoft::WRL::ComPtr<ID3D11Buffer> mBuffer;
    DirectX::XMFLOAT4X4 mProj;
};
