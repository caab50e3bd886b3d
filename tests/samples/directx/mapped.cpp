// The shader is in a file that is not here.
struct MatrixBuffer { D3DXMATRIX world, view, projection; };

bool ColorShader::SetParameters(ID3D11DeviceContext *context, D3DXMATRIX world, D3DXMATRIX view, D3DXMATRIX projection)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    D3DXMatrixTranspose(&world, &world);
    D3DXMatrixTranspose(&view, &view);
    D3DXMatrixTranspose(&projection, &projection);
    if (FAILED(context->Map(m_matrixBuffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped)))
        return false;
    MatrixBuffer *data = (MatrixBuffer *)mapped.pData;
    data->world = world;
    data->view = view;
    data->projection = projection;
    context->Unmap(m_matrixBuffer, 0);
    context->VSSetConstantBuffers(0, 1, &m_matrixBuffer);
    return true;
}

void Graphics::Render()
{
    D3DXMATRIX world, view, projection;
    D3DXVECTOR3 position(0.0f, 2.0f, -10.0f), lookAt(0.0f, 0.0f, 1.0f), up(0.0f, 1.0f, 0.0f);
    lookAt = position + lookAt;
    D3DXMatrixLookAtLH(&view, &position, &lookAt, &up);
    D3DXMatrixPerspectiveFovLH(&projection, (float)D3DX_PI / 4.0f, screenAspect, 0.1f, 1000.0f);
    D3DXMatrixTranslation(&world, 1.0f, 2.0f, 0.0f);
    SetParameters(m_context, world, view, projection);
    m_context->DrawIndexed(m_indexCount, 0, 0);
}
