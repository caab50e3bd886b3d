#include <windows.h>
#include <d3d11.h>
#include <DirectXMath.h>
using namespace DirectX;

const char *g_source = R"(
cbuffer Transforms : register(b0)
{
    matrix World;
    matrix View;
    matrix Projection;
    float4 LightDir;
}
struct VS_INPUT { float4 Pos : POSITION; float3 Norm : NORMAL; };
struct PS_INPUT { float4 Pos : SV_POSITION; float3 Norm : TEXCOORD0; };

PS_INPUT VS(VS_INPUT input)
{
    PS_INPUT output = (PS_INPUT)0;
    output.Pos = mul(input.Pos, World);
    output.Pos = mul(output.Pos, View);
    output.Pos = mul(output.Pos, Projection);
    output.Norm = normalize(mul(input.Norm, (float3x3)World));
    return output;
}

float4 PS(PS_INPUT input) : SV_Target { return saturate(dot(LightDir.xyz, input.Norm)); }
)";

struct Transforms { XMMATRIX mWorld; XMMATRIX mView; XMMATRIX mProjection; XMFLOAT4 vLightDir; };

ID3D11Device *g_device = nullptr;
ID3D11DeviceContext *g_context = nullptr;
ID3D11Buffer *g_constants = nullptr;
XMMATRIX g_View, g_Projection;

HRESULT InitDevice(UINT width, UINT height)
{
    D3D11_BUFFER_DESC bd = {};
    bd.ByteWidth = sizeof(Transforms);
    bd.BindFlags = D3D11_BIND_CONSTANT_BUFFER;
    HRESULT hr = g_device->CreateBuffer(&bd, nullptr, &g_constants);
    if (FAILED(hr))
        return hr;

    XMVECTOR Eye = XMVectorSet(0.0f, 3.0f, -8.0f, 0.0f);
    XMVECTOR At = XMVectorSet(0.0f, 1.0f, 0.0f, 0.0f);
    XMVECTOR Up = XMVectorSet(0.0f, 1.0f, 0.0f, 0.0f);
    g_View = XMMatrixLookAtLH(Eye, At, Up);
    g_Projection = XMMatrixPerspectiveFovLH(XM_PIDIV4, width / (FLOAT)height, 0.1f, 100.0f);
    return S_OK;
}

void Render()
{
    g_context->ClearRenderTargetView(g_target, Colors::MidnightBlue);
    g_context->ClearDepthStencilView(g_depth, D3D11_CLEAR_DEPTH, 1.0f, 0);
    Transforms cb;
    cb.mWorld = XMMatrixTranspose(XMMatrixRotationY(0.5f) * XMMatrixTranslation(0.5f, 1.0f, 0.0f));
    cb.mView = XMMatrixTranspose(g_View);
    cb.mProjection = XMMatrixTranspose(g_Projection);
    g_context->UpdateSubresource(g_constants, 0, nullptr, &cb, 0, 0);
    g_context->VSSetConstantBuffers(0, 1, &g_constants);
    g_context->DrawIndexed(36, 0, 0);
    g_swapChain->Present(0, 0);
}

int WINAPI wWinMain(HINSTANCE instance, HINSTANCE, LPWSTR, int show)
{
    InitDevice(1280, 720);
    MSG msg = {0};
    while (WM_QUIT != msg.message)
        Render();
}
