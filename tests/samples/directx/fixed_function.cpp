void SetupMatrices()
{
    D3DXMATRIX matWorld, matView, matProj;
    D3DXMatrixRotationY(&matWorld, D3DXToRadian(30));
    device->SetTransform(D3DTS_WORLD, &matWorld);
    D3DXMatrixLookAtLH(&matView, &D3DXVECTOR3(0, 3, -5), &D3DXVECTOR3(0, 0, 0), &D3DXVECTOR3(0, 1, 0));
    device->SetTransform(D3DTS_VIEW, &matView);
    D3DXMatrixPerspectiveFovLH(&matProj, D3DXToRadian(45), 16.0f / 9.0f, 1.0f, 100.0f);
    device->SetTransform(D3DTS_PROJECTION, &matProj);
}
